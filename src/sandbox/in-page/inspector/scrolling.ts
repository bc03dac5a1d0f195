/** Finds the pane that a person would scroll, and scrolls it. */
import type { Direction, Scrolled } from '../protocol/acting';
import type { Description } from '../protocol/reading';
import {
  elementAtPoint,
  isInViewport,
  middleOfBox,
  partInViewport,
  selfAndAncestors,
  selfAndDescendants,
} from './dom';
import type { DocumentInspector } from './document-inspector';

/** One step leaves a little of the last view in looks. */
const STEP_SHARE = 0.8;
/** A wheel has no end to go to, so `top` and `bottom` turn it this far. */
const FAR_PX = 100_000;
const MODAL = 'dialog:modal, [aria-modal=true]';

function pageScroller(): Element {
  return document.scrollingElement ?? document.documentElement;
}

function hiddenHeight(element: Element): number {
  return element.scrollHeight - element.clientHeight;
}

function isPane(element: Element): boolean {
  if (hiddenHeight(element) <= 1 || element === pageScroller()) return false;
  // The page takes over the `overflow` of its body, unless it has one of its own.
  const isPageItself =
    element.matches('html') ||
    (element.matches('body') && getComputedStyle(document.documentElement).overflowY === 'visible');
  return !isPageItself && /auto|scroll/.test(getComputedStyle(element).overflowY);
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
  const isStep = direction === 'up' || direction === 'down';
  return {
    wheelAt,
    over: over && !over.matches('html, body') ? page.identify(over) : undefined,
    distance: isStep ? Math.round(inView.height * STEP_SHARE) : FAR_PX,
  };
}

/** A pane is often a nameless `div` in a part that has a name. Its own text is too long for one. */
export function describePane(pane: Element, { builder, refs }: DocumentInspector): Description {
  const hasRole = (element: Element): boolean =>
    !element.matches('html, body') && builder.roleOf(element) !== 'generic';
  const part = [...selfAndAncestors(pane)].slice(0, 3).find(hasRole) ?? pane;
  return { role: builder.roleOf(part), name: builder.nameOf(part), ref: refs.refOf(pane) };
}

export function scroll(
  within: Element | undefined,
  direction: Direction,
  page: DocumentInspector,
): Scrolled {
  const pane = within ? paneFor(within) : paneOfPage();
  if (!pane) return wheelOver(within, page, direction);

  const before = pane.scrollTop;
  const isStep = direction === 'up' || direction === 'down';
  const distance = isStep
    ? Math.min(pane.clientHeight, innerHeight) * STEP_SHARE
    : pane.scrollHeight;
  const isUpward = direction === 'up' || direction === 'top';
  pane.scrollBy({ top: isUpward ? -distance : distance, behavior: 'instant' });
  return {
    pane: pane === pageScroller() ? undefined : describePane(pane, page),
    top: Math.round(pane.scrollTop),
    end: hiddenHeight(pane),
    moved: pane.scrollTop !== before,
  };
}

export function clippedPane(): Element | undefined {
  const panes = [...selfAndDescendants(document.documentElement)].filter(isPane);
  return largest(panes.filter((pane) => hiddenHeight(pane) > 40 && pane.clientHeight > 100));
}
