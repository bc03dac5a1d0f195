import type { Frame } from 'playwright-core';
import type { ElementId, Found } from '../../model/protocol';
import { notFoundError } from '../../stock/errors';
import type { Located } from '../../stock/stand-ins';
import { until } from '../../system/waiting';
import type { TabCall, Target } from '../define';

/** The one element that an action is about. */
export interface Subject extends Found, Pick<Target, 'position' | 'words'> {
  frame: Frame;
  located: Located;
}

async function findElement(
  { stock, tab, signal }: TabCall,
  selector: string,
  timeoutMs: number,
): Promise<Found & Pick<Subject, 'frame' | 'located'>> {
  const located = await stock.locateUnchecked(selector);
  let found = await tab.sight.identify(located.locator);
  const hasAppeared = async (): Promise<boolean> => {
    found = await tab.sight.identify(located.locator);
    return found !== undefined;
  };
  if (!found && timeoutMs) await until(hasAppeared, { timeoutMs, intervalMs: 50, signal });
  if (!found) throw notFoundError(selector);
  return { ...found, located };
}

export async function subjectOf(call: TabCall, target: Target, timeoutMs = 0): Promise<Subject> {
  const { tab, browser } = call;
  const { selector, match, ...place } = target;
  const found = match
    ? { ...match.element, located: match.located, frame: tab.page.mainFrame() }
    : await findElement(call, selector, timeoutMs);
  const { lastAction } = browser;
  if (lastAction?.tab === tab) lastAction.control ??= `${found.role} ${found.name}`;
  return { ...found, ...place };
}

/** What the reader needs of it. */
export function idOf({ document, id }: ElementId): ElementId {
  return { document, id };
}

/** A trace, a video or a test's debugger shows an action properly only if Playwright performs it. */
export function isRecorded({ browser, settings }: TabCall): boolean {
  return browser.saved.recordings.size > 0 || settings.recordVideo || browser.isAttached;
}
