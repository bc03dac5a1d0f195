import type { Frame } from 'playwright-core';
import { Tab } from '../../browser/tabs/tab';
import type { Focused } from '../../in-page/protocol/acting';
import type { ElementFacts, ElementId } from '../../in-page/protocol/reading';
import { notFoundError } from '../../stock/runtime/errors';
import type { StockLocator } from '../../stock/runtime/stand-ins';
import { isRef } from '../../stock/runtime/wording';
import type { TabCall, Target } from '../call';
import { waitForTarget } from './loading';

/** An element that has been found on the page. Every action takes one. */
export interface PageElement extends ElementFacts, StockLocator, Omit<Target, 'selector'> {
  frame: Frame;
  /**
   * Set only for a `row=` target. Finds the element in the same record after a re-render, when its
   * label or selector could match a neighbour. Resolves to undefined if it cannot tell.
   */
  findAgain?(call: TabCall): Promise<ElementId | 'gone' | undefined>;
}

/** Wraps an element that the inspector found, rather than one that a target named. */
export function elementIn(frame: Frame, found: ElementFacts): PageElement {
  const selector = `aria-ref=${found.ref}`;
  const locator = frame.locator(selector);
  return { ...found, frame, selector, locator, code: String(locator) };
}

/** The one element that a target names. */
export async function elementOf(
  call: TabCall,
  target: Target,
  timeoutMs = 0,
): Promise<PageElement> {
  const { stock, tab } = call;
  const located = await stock.locateUnchecked(target.selector);
  let found = await tab.looks.identify(located.locator);
  const hasAppeared = async (): Promise<boolean> => {
    found = await tab.looks.identify(located.locator);
    return found !== undefined;
  };
  // Do not wait for a missing ref unless asked to: further loading will not bring it back.
  if (!found && (timeoutMs || !isRef(target.selector)))
    await waitForTarget(call, hasAppeared, timeoutMs);
  if (!found) throw notFoundError(target.selector);

  const element = { ...target, ...found, ...located };
  await noteTouched(call, element);
  return element;
}

/** Records an element that a target of the command names, for its step and its approval card. */
export async function noteTouched(call: TabCall, element: PageElement): Promise<void> {
  const { document, id, ref, role, name, argument, position, code, frame, locator } = element;
  const { lastAction } = call.tab;
  if (lastAction?.isRunning) lastAction.control ??= `${role} ${name}`;
  if (!argument) return;
  const touched = { document, id, ref, role, name, argument, position, code };
  call.touched.push(touched);
  // A step must name the element's record before the action changes it.
  await call.recorder?.nameTarget(call, { ...touched, frame, locator });
}

/** The part of an element that is sent to the inspector. */
export function idOf({ document, id }: ElementId): ElementId {
  return { document, id };
}

/**
 * Whether a trace, a video or a debugger is watching. These show an action only if Playwright
 * performs it.
 */
export function isRecorded({ browser, settings }: TabCall): boolean {
  return browser.saved.recordings.size > 0 || settings.recordVideo || browser.isAttached;
}

/** The element with the focus, inside frames too. */
export async function focusedField(
  tab: Tab,
  frame = tab.page.mainFrame(),
): Promise<(Focused & { frame: Frame }) | undefined> {
  const focused = await tab.looks.inspector.call(frame, 'focused');
  const inner = focused?.isFrame && (await tab.looks.frameInside(frame, focused.ref));
  return inner ? focusedField(tab, inner) : focused && { ...focused, frame };
}
