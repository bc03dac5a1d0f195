/** Playwright's isolated world shares a page's DOM but none of its scripts, so the page cannot deceive it. */
import type { Frame, Locator } from 'playwright-core';

const ISOLATED = { world: 'utility' };

type Evaluate = (code: unknown, argument: unknown, options: object) => Promise<unknown>;

interface PrivateLocator {
  _frame: { $$eval(selector: string, ...rest: Parameters<Evaluate>): Promise<unknown> };
  _selector: string;
}

export function evaluateIsolated<Argument, Result>(
  frame: Frame,
  code: string | ((argument: Argument) => Result),
  argument?: Argument,
): Promise<Awaited<Result>> {
  return (frame.evaluate as Evaluate)(code, argument, ISOLATED) as Promise<Awaited<Result>>;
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

/** Makes the call that tree-builder.ts waits for. */
export async function revealInjectedScript(frame: Frame): Promise<void> {
  await frame.locator('xpath=/*').count();
}
