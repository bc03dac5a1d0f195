/** The boxes that a field is drawn with: its frame, its chips and its icons. */

import { backdropOf, colourOf } from '../../perception/colour';
import {
  childElementsOf,
  childNodesOf,
  parentOf,
  query,
  selfAndAncestors,
} from '../../perception/flat-tree';
import { boxOf, containsMiddleOf } from '../../perception/geometry';
import { seenTextsIn } from '../../perception/seen-text';
import { isDrawn, isInHiddenContent } from '../../perception/visibility';
import type { Point } from '../../protocol/reading';

const MAX_LEVELS = 6;
/** A frame is usually one line high, but grows when its chips wrap. */
const MAX_FRAME_PX = 240;
const MAX_ICON_PX = 48;
const SLACK_PX = 7;
const NO_FRAME =
  'html, body, form, fieldset, dialog, td, th, tr, [role=dialog], [role=row], [role=gridcell]';
/** Crosses and arrows that are text characters. */
const SIGNS = /^[×✕✖x▾▼▿⌄∨]$/;
const ICONS = 'svg, i, img, button, [role=button], [role=img]';

/** A slot, a shadow host, or a shadow root's child: the wrappers that a web component adds. */
function isComponentLayer(element: Element): boolean {
  return (
    element.localName === 'slot' ||
    element.shadowRoot !== null ||
    element.parentNode instanceof ShadowRoot
  );
}

/** The nearest `levels` ancestors. A web component's wrappers are included but not counted. */
export function nearAncestors(element: Element, levels: number): Element[] {
  const ancestors: Element[] = [];
  let left = levels;
  for (let around = parentOf(element); around && left > 0; around = parentOf(around)) {
    ancestors.push(around);
    if (!isComponentLayer(around)) left -= 1;
  }
  return ancestors;
}

/** False for `display: contents`, as on a slot. */
export function hasBox(element: Element): boolean {
  return getComputedStyle(element).display !== 'contents';
}

/** The child elements as laid out: a child without a box is replaced by its own children. */
export function childBoxesOf(element: Element): Element[] {
  return [...childElementsOf(element)].flatMap((child) =>
    hasBox(child) ? child : childBoxesOf(child),
  );
}

export function shareRow(one: DOMRect, other: DOMRect): boolean {
  return one.top < other.bottom && other.top < one.bottom;
}

/** Whether its tag or one of its classes ends in such a word, as `x-switch` and `form__switch` do. */
export function isCalled(element: Element, word: RegExp): boolean {
  const names = [element.localName, ...element.classList];
  return names.some((name) => word.test(name.split(/[-_]/).at(-1) ?? ''));
}

export function coincide(one: DOMRect, other: DOMRect): boolean {
  const sides = ['left', 'right', 'top', 'bottom'] as const;
  return sides.every((side) => Math.abs(one[side] - other[side]) <= SLACK_PX);
}

/** Whether a control is hidden or tiny, as when a library renders something else in its place. */
export function isUnseenControl(element: Element): boolean {
  const { width, height } = boxOf(element);
  return width <= 2 || height <= 2 || !isDrawn(element) || isInHiddenContent(element);
}

function hasEdge(style: CSSStyleDeclaration): boolean {
  const hasBorder =
    parseFloat(style.borderBottomWidth) > 0 && colourOf(style.borderBottomColor)?.[3] !== 0;
  return hasBorder || style.boxShadow !== 'none';
}

export function paintsItself(element: Element): boolean {
  const style = getComputedStyle(element);
  const fill = colourOf(style.backgroundColor);
  if (hasEdge(style)) return true;
  return fill?.[3] !== 0 && String(fill) !== String(backdropOf(parentOf(element)));
}

function drawsFrame(element: Element): boolean {
  if (paintsItself(element)) return true;
  const before = getComputedStyle(element, '::before');
  if (before.content !== 'none' && hasEdge(before)) return true;
  const isOutline = (child: Element): boolean => {
    const style = getComputedStyle(child);
    return (
      style.position === 'absolute' && hasEdge(style) && coincide(boxOf(child), boxOf(element))
    );
  };
  return element.childElementCount < 10 && [...element.children].some(isOutline);
}

/** The bordered or filled box around a control, or its outermost wrapper of the same size. */
export function frameOf(control: Element): Element | undefined {
  let frame: Element | undefined;
  for (const around of [control, ...nearAncestors(control, MAX_LEVELS).filter(hasBox)]) {
    const isControl = around === control;
    const box = boxOf(around);
    if (!isControl && (around.matches(NO_FRAME) || box.height > MAX_FRAME_PX)) break;
    if (frame && !coincide(box, boxOf(frame))) break;
    if (frame || (drawsFrame(around) && !isUnseenControl(around))) frame = around;
  }
  return frame;
}

/**
 * An empty element that CSS draws: with an icon font, an image, or borders that form a triangle.
 */
function isDrawnByStyle(element: Element): boolean {
  if (childNodesOf(element).length || element.matches('input, textarea')) return false;
  const { backgroundImage, maskImage, borderTopWidth } = getComputedStyle(element);
  const isTriangle = element.clientWidth === 0 && parseFloat(borderTopWidth) > 2;
  const hasGlyph = /^"[^"\s]"/u.test(getComputedStyle(element, '::before').content);
  return isTriangle || hasGlyph || backgroundImage !== 'none' || maskImage !== 'none';
}

function isIcon(element: Element): boolean {
  const { width, height } = boxOf(element);
  if (width === 0 || Math.max(width, height) > MAX_ICON_PX) return false;
  const isSign = !element.firstElementChild && SIGNS.test(element.textContent?.trim() ?? '');
  return isSign || element.matches(ICONS) || isDrawnByStyle(element);
}

/** The outermost icons, in document order. */
export function iconsIn(root: Element): Element[] {
  return childBoxesOf(root).flatMap((child) => (isIcon(child) ? child : iconsIn(child)));
}

/**
 * The chip around one value of a multi-select: a painted box, a list item, or an element named as a
 * chip.
 */
export function chipOf(holder: Element, root: Element): Element | undefined {
  const around = [...selfAndAncestors(holder)];
  const inside = around.slice(0, around.indexOf(root));
  const boxes = inside.filter((element) => hasBox(element) && !query(element, 'input'));
  const isPainted = (element: Element): boolean =>
    boxOf(root).height - boxOf(element).height > 3 && paintsItself(element);
  const isDeclared = (element: Element): boolean =>
    element.matches('li, [role=listitem]') || isCalled(element, /^(token|chip)$/);
  return boxes.find(isPainted) ?? boxes.find(isDeclared);
}

/** A point with no icon or chip on it, relative to the box's top left corner. */
export function openingSpotIn(root: Element): Point | undefined {
  const box = boxOf(root);
  const chips = seenTextsIn(root).flatMap(({ holder }) => chipOf(holder, root) ?? []);
  const taken = [...chips, ...iconsIn(root)].map(boxOf);
  const y = box.height - Math.min(box.height / 2, 16);
  const isFree = (x: number): boolean =>
    !taken.some((other) => containsMiddleOf(other, new DOMRect(box.x + x, box.y + y)));
  const x = [0.5, 0.7, 0.3, 0.8].map((share) => box.width * share).find(isFree);
  return { x: x ?? 3, y };
}
