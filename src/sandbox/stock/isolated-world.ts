/** Reaches Playwright's own script in the isolated world. */
import type { Frame, Locator } from 'playwright-core';
import { evaluateIsolated, ISOLATED, serverContextOf, type Evaluate } from './evaluate';
import { loadScripts } from './preload';

interface PrivateLocator {
  _frame: { $$eval(selector: string, ...rest: Parameters<Evaluate>): Promise<unknown> };
  _selector: string;
}

/** It makes no handle in the page's own world, where Playwright would first have to inject its script. */
export function evaluateIsolatedOnAll<Argument, Result>(
  locator: Locator,
  code: (elements: Element[], argument: Argument) => Result,
  argument: Argument,
): Promise<Awaited<Result>> {
  const { _frame: frame, _selector: selector } = locator as unknown as PrivateLocator;
  return frame.$$eval(selector, code, argument, ISOLATED) as Promise<Awaited<Result>>;
}

/** Runs `script`, and then makes the call that tree-builder.ts waits for. */
export async function installBesideInjectedScript(frame: Frame, script: string): Promise<void> {
  const context = await serverContextOf(frame, 'utility');
  if (context) return loadScripts(frame, context, script);
  await evaluateIsolated(frame, script);
  await frame.locator('xpath=/*').count();
}

export function selectorOf(locator: Locator): string {
  return (locator as unknown as PrivateLocator)._selector;
}
