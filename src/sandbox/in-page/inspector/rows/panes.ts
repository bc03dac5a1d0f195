/** The box that scrolls a set of rows. Some libraries hide its bars, and move the rows by script. */

import { selfAndAncestors } from '../../perception/flat-tree';
import { boxOf, middleOfBox } from '../../perception/geometry';

const SLACK_PX = 8;
const MAX_TURNS = 40;
/** A box that only clips a row is no pane, but a row may be taller than its pane. */
const TALL_ROW_PX = 100;

export function pageScroller(): Element {
  return document.scrollingElement ?? document.documentElement;
}

function isPage(element: Element): boolean {
  // The page takes over the `overflow` of its body, unless it has one of its own.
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
  const holdsRows = (around: Element): boolean =>
    around.scrollHeight > around.clientHeight + SLACK_PX &&
    around.clientHeight > Math.min(boxOf(row).height, TALL_ROW_PX) &&
    scrollsDown(around);
  return [...selfAndAncestors(row)].slice(1).find(holdsRows) ?? pageScroller();
}

export function viewOf(pane: Element): DOMRect {
  return pane === pageScroller() ? new DOMRect(0, 0, innerWidth, innerHeight) : boxOf(pane);
}

/** How far it is scrolled down. A script may move the layer inside it instead. */
export function topOf(pane: Element): number {
  if (pane.scrollTop || getComputedStyle(pane).overflowY !== 'hidden') return pane.scrollTop;
  const layer = [...pane.children].find((child) => boxOf(child).height > pane.clientHeight);
  return layer ? Math.max(0, boxOf(pane).top - boxOf(layer).top) : 0;
}

/** False when no script has taken the wheel. */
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

/** It goes no further than `top`, and as near as it can. */
export async function scrollDownTo(pane: Element, top: number): Promise<void> {
  const isScripted = pane !== pageScroller() && getComputedStyle(pane).overflowY === 'hidden';
  // A script may scale the wheel's distance.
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

/** A feed that watches the viewport loads more only while its end is on the screen. */
export function revealBottomOf(pane: Element): void {
  const { bottom } = boxOf(pane);
  if (pane !== pageScroller() && (bottom < 0 || bottom > innerHeight + 1))
    pane.scrollIntoView({ block: 'end', inline: 'nearest', behavior: 'instant' });
}
