/**
 * Helpers for Playwright's injected script, which runs in the isolated world, and for its
 * selectors.
 */
import type { Frame, Locator } from 'playwright-core';
import { evaluateIsolated, serverContextOf } from './evaluate';
import { loadScripts } from './preload';

/**
 * Runs `script`, then triggers the call that in-page/playwright/tree-builder.ts intercepts to get
 * Playwright's injected script.
 */
export async function installBesideInjectedScript(frame: Frame, script: string): Promise<void> {
  const context = await serverContextOf(frame, 'utility');
  if (context) return loadScripts(frame, context, script);
  await evaluateIsolated(frame, script);
  await frame.locator('xpath=/*').count();
}

export function selectorOf(locator: Locator): string {
  return (locator as unknown as { _selector: string })._selector;
}

/** The steps of a selector that lead into frames. Text in quotes is skipped. */
const FRAME_STEPS = /^(?:"(?:\\.|[^"\\])*"|[^"])*internal:control=[a-z-]+\s*>>\s*/;

/** Removes a selector's frame steps, leaving the part that runs inside the final frame. */
export function selectorInsideFrame(selector: string): string {
  const [steps = ''] = FRAME_STEPS.exec(selector) ?? [];
  // The operand of `or` and `and` repeats the steps, in quotes.
  const quotedSteps = JSON.stringify(steps).slice(1, -1);
  return selector.slice(steps.length).replaceAll(quotedSteps, '');
}

/** The frame that contains the locator's match. Does not wait for a match. */
export async function frameOfMatch(locator: Locator): Promise<Frame | null> {
  const element = await locator.page().$(selectorOf(locator));
  if (!element) return null;
  return element.ownerFrame().finally(() => void element.dispose().catch(() => undefined));
}
