/**
 * Finds and scrolls the container of a set of rows. Some libraries hide its scrollbars and move the
 * rows by script.
 */

import { selfAndAncestors } from '../../perception/flat-tree';
import { boxOf, middleOfBox } from '../../perception/geometry';

const SLACK_PX = 8;
const MAX_TURNS = 40;
/**
 * A pane must be taller than its row or than this, so that an element that only clips a row does
 * not count.
 */
const TALL_ROW_PX = 100;

export function pageScroller(): Element {
  return document.scrollingElement ?? document.documentElement;
}

function isPage(element: Element): boolean {
  // The body's `overflow` applies to the viewport, unless `<html>` sets its own.
  return (
    element.matches('html') ||
    (element.matches('body') && getComputedStyle(document.documentElement).overflowY === 'visible')
  );
}

export function scrollsDown(element: Element): boolean {
  return (
    element.scrollHeight > element.clientHeight + 1 &&
    !isPage(element) &&
    getComputedStyle(element).overflowY !== 'visible'
  );
}

export function scrollsAcross(element: Element): boolean {
  return (
    element.scrollWidth > element.clientWidth + SLACK_PX &&
    !isPage(element) &&
    getComputedStyle(element).overflowX !== 'visible'
  );
}

export function paneAround(row: Element): Element {
  const isPane = (around: Element): boolean =>
    around.scrollHeight > around.clientHeight + SLACK_PX &&
    around.clientHeight > Math.min(boxOf(row).height, TALL_ROW_PX) &&
    scrollsDown(around);
  return [...selfAndAncestors(row)].slice(1).find(isPane) ?? pageScroller();
}

export function viewOf(pane: Element): DOMRect {
  return pane === pageScroller() ? new DOMRect(0, 0, innerWidth, innerHeight) : boxOf(pane);
}

/** The vertical scroll offset, including that of a pane whose content is moved by script. */
export function topOf(pane: Element): number {
  if (pane.scrollTop || getComputedStyle(pane).overflowY !== 'hidden') return pane.scrollTop;
  const layer = [...pane.children].find((child) => boxOf(child).height > pane.clientHeight);
  return layer ? Math.max(0, boxOf(pane).top - boxOf(layer).top) : 0;
}

/** Dispatches a wheel event. False if no script cancelled it. */
function turnWheel(pane: Element, deltaY: number): boolean {
  const { x: clientX, y: clientY } = middleOfBox(boxOf(pane));
  const wheel = new WheelEvent('wheel', {
    deltaY,
    clientX,
    clientY,
    bubbles: true,
    cancelable: true,
    composed: true,
  });
  return !(pane.firstElementChild ?? pane).dispatchEvent(wheel);
}

async function twoFrames(): Promise<void> {
  for (let frame = 0; frame < 2; frame++)
    await new Promise((resolve) => {
      requestAnimationFrame(resolve);
      setTimeout(resolve, 60);
    });
}

/** Scrolls as close to `top` as possible. */
export async function scrollDownTo(pane: Element, top: number): Promise<void> {
  const isScripted = pane !== pageScroller() && getComputedStyle(pane).overflowY === 'hidden';
  // Repeat, since a script may scale the wheel's distance.
  for (let turns = 0; isScripted && turns < MAX_TURNS; turns++) {
    const from = topOf(pane);
    if (Math.abs(top - from) < 2) return;
    const isTaken = turnWheel(pane, top - from);
    await twoFrames();
    if (topOf(pane) !== from) continue;
    if (isTaken || turns) return;
    break;
  }
  pane.scrollTo({ top, behavior: 'instant' });
}

/**
 * Scrolls the pane's bottom into the viewport, since a feed may load more only while that is
 * visible.
 */
export function revealBottomOf(pane: Element): void {
  const { bottom } = boxOf(pane);
  if (pane !== pageScroller() && (bottom < 0 || bottom > innerHeight + 1))
    pane.scrollIntoView({ block: 'end', inline: 'nearest', behavior: 'instant' });
}
