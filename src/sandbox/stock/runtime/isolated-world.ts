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
