/** Finds the pane that a person would scroll, and scrolls it. */
import { selfAndAncestors, selfAndDescendants, sizeUpTo } from '../perception/flat-tree';
import { elementAtPoint, isInViewport, middleOfBox, partInViewport } from '../perception/geometry';
import { ROW } from '../perception/table-markup';
import type { Direction, Scrolled } from '../protocol/acting';
import type { Description } from '../protocol/reading';
import type { DocumentInspector } from './document-inspector';
import { leavesRoomForRows } from './rows/gaps';
import {
  pageScroller,
  paneAround,
  scrollDownTo,
  scrollsAcross,
  scrollsDown,
  topOf,
} from './rows/panes';
import { bodyRowsOf, rowSetsIn } from './rows/row-set';

/** A step is less than a full screen, so that consecutive views overlap. */
const STEP_FRACTION = 0.8;
/** A wheel cannot jump to an end, so `top` and `bottom` scroll this far. */
const FAR_PX = 100_000;
const MODAL = 'dialog:modal, [aria-modal=true]';

function hiddenHeight(element: Element): number {
  return element.scrollHeight - element.clientHeight;
}

/**
 * An element with no scroll bar still counts if it contains a virtual list that a library scrolls.
 */
function isPane(element: Element): boolean {
  if (!scrollsDown(element)) return false;
  if (/auto|scroll/.test(getComputedStyle(element).overflowY)) return true;
  const isOwn = (rows: Element[]): boolean =>
    leavesRoomForRows(rows) && paneAround(rows[0]) === element;
  return (
    (sizeUpTo(element, 5_000) <= 5_000 &&
      rowSetsIn(element).some((set) => isOwn(bodyRowsOf(set)))) ||
    isOwn([...element.querySelectorAll(ROW)])
  );
}

function areaOf(element: Element): number {
  return isInViewport(element.getBoundingClientRect())
    ? element.clientWidth * element.clientHeight
    : 1;
}

function largest(elements: Element[]): Element | undefined {
  const drawn = elements.filter((element) => element.checkVisibility());
  return drawn.sort((a, b) => areaOf(b) - areaOf(a))[0];
}

function largestPaneIn(root: Element): Element | undefined {
  return largest([...selfAndDescendants(root)].filter(isPane));
}

function paneOfPage(): Element | undefined {
  const dialog = largest([...document.querySelectorAll(MODAL)]);
  const ofDialog = dialog && (largestPaneIn(dialog) ?? [...selfAndAncestors(dialog)].find(isPane));
  if (ofDialog) return ofDialog;
  const page = pageScroller();
  if (hiddenHeight(page) > innerHeight / 4) return page;
  // Many applications scroll a pane, while the page itself moves a few pixels at most.
  const pane = largestPaneIn(document.documentElement);
  const isMainPane = pane !== undefined && areaOf(pane) > (innerWidth * innerHeight) / 4;
  return hiddenHeight(page) > 1 && !isMainPane ? page : pane;
}

function paneFor(element: Element): Element | undefined {
  if (element.matches('html, body')) return paneOfPage();
  const inside = isPane(element) ? element : largestPaneIn(element);
  if (inside || element.matches('canvas, iframe') || element.querySelector('canvas, iframe'))
    return inside;
  const around = [...selfAndAncestors(element)].find(isPane);
  return around ?? (hiddenHeight(pageScroller()) > 1 ? pageScroller() : undefined);
}

function wheelOver(
  within: Element | undefined,
  page: DocumentInspector,
  direction: Direction,
): Scrolled {
  const surface = largest([...(within ?? document).querySelectorAll('canvas, iframe')]) ?? within;
  surface?.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  const box = surface?.getBoundingClientRect() ?? new DOMRect(0, 0, innerWidth, innerHeight);
  const inView = partInViewport(box);
  const wheelAt = middleOfBox(inView);
  const over = surface ?? elementAtPoint(wheelAt);
  const isStep = direction !== 'top' && direction !== 'bottom';
  return {
    wheelAt,
    over: over && !over.matches('html, body') ? page.identify(over) : undefined,
    distance: isStep ? Math.round(inView.height * STEP_FRACTION) : FAR_PX,
  };
}

/**
 * A pane is often an unnamed `div`, so use the role and name of a close ancestor. The pane's own
 * text is too long for a name.
 */
export function describePane(pane: Element, { builder, refs }: DocumentInspector): Description {
  const hasRole = (element: Element): boolean =>
    !element.matches('html, body') && builder.roleOf(element) !== 'generic';
  const part = [...selfAndAncestors(pane)].slice(0, 3).find(hasRole) ?? pane;
  return { role: builder.roleOf(part), name: builder.nameOf(part), ref: refs.refOf(pane) };
}

function scrollAcross(
  within: Element | undefined,
  direction: Direction,
  page: DocumentInspector,
): Scrolled {
  const hasBar = (element: Element): boolean =>
    scrollsAcross(element) && /auto|scroll/.test(getComputedStyle(element).overflowX);
  const inside = largest(
    [...selfAndDescendants(within ?? document.documentElement)].filter(hasBar),
  );
  const whole = pageScroller();
  const pane =
    inside ??
    (within && [...selfAndAncestors(within)].find(hasBar)) ??
    (whole.scrollWidth > whole.clientWidth ? whole : undefined);
  if (!pane) return wheelOver(within, page, direction);
  const before = pane.scrollLeft;
  const distance = Math.min(pane.clientWidth, innerWidth) * STEP_FRACTION;
  pane.scrollBy({ left: direction === 'left' ? -distance : distance, behavior: 'instant' });
  return {
    pane: pane === whole ? undefined : describePane(pane, page),
    offset: Math.round(Math.abs(pane.scrollLeft)),
    end: pane.scrollWidth - pane.clientWidth,
    moved: pane.scrollLeft !== before,
  };
}

export async function scroll(
  within: Element | undefined,
  direction: Direction,
  page: DocumentInspector,
): Promise<Scrolled> {
  if (direction === 'left' || direction === 'right') return scrollAcross(within, direction, page);
  const pane = within ? paneFor(within) : paneOfPage();
  if (!pane) return wheelOver(within, page, direction);

  const before = topOf(pane);
  const step = Math.min(pane.clientHeight, innerHeight) * STEP_FRACTION;
  const wanted = { up: before - step, down: before + step, top: 0, bottom: pane.scrollHeight }[
    direction
  ];
  await scrollDownTo(pane, Math.max(0, wanted));
  return {
    pane: pane === pageScroller() ? undefined : describePane(pane, page),
    offset: Math.round(topOf(pane)),
    end: hiddenHeight(pane),
    moved: topOf(pane) !== before,
  };
}

export function clippedPane(): Element | undefined {
  const panes = [...selfAndDescendants(document.documentElement)].filter(isPane);
  return largest(panes.filter((pane) => hiddenHeight(pane) > 40 && pane.clientHeight > 100));
}
