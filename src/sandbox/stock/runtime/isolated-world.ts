/** Reaches Playwright's own script in the isolated world. */
import type { Frame, Locator } from 'playwright-core';
import { evaluateIsolated, serverContextOf } from './evaluate';
import { loadScripts } from './preload';

/** Runs `script`, and then makes the call that tree-builder.ts waits for. */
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

/** The rest of a selector, as the frame that it leads into would run it. */
export function selectorInsideFrame(selector: string): string {
  const [steps = ''] = FRAME_STEPS.exec(selector) ?? [];
  // The operand of `or` and `and` repeats the steps, in quotes.
  const quotedSteps = JSON.stringify(steps).slice(1, -1);
  return selector.slice(steps.length).replaceAll(quotedSteps, '');
}

/** The frame that holds what a locator finds. It does not wait for a match. */
export async function frameOfMatch(locator: Locator): Promise<Frame | null> {
  const element = await locator.page().$(selectorOf(locator));
  if (!element) return null;
  return element.ownerFrame().finally(() => void element.dispose().catch(() => undefined));
}
