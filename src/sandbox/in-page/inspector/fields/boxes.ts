/** The boxes that a field is drawn with: its frame, its chips and its icons. */

import { backdropOf, colourOf } from '../../perception/colour';
import { parentOf, selfAndAncestors, selfAndDescendants } from '../../perception/flat-tree';
import { boxOf, holdsMiddleOf } from '../../perception/geometry';
import { seenTextsIn } from '../../perception/seen-text';
import { isDrawn, isInHiddenContent } from '../../perception/visibility';
import type { Point } from '../../protocol/reading';

const MAX_LEVELS = 7;
/** A frame is one line high, unless chosen values wrap inside it. */
const MAX_FRAME_PX = 240;
const MAX_ICON_PX = 48;
const SLACK_PX = 7;
const NO_FRAME =
  'html, body, form, fieldset, dialog, td, th, tr, [role=dialog], [role=row], [role=gridcell]';
const ICONS = 'svg, i, img, button, [role=button], [role=img]';

function coincide(one: DOMRect, other: DOMRect): boolean {
  const sides = ['left', 'right', 'top', 'bottom'] as const;
  return sides.every((side) => Math.abs(one[side] - other[side]) <= SLACK_PX);
}

/** An input that only takes the focus, beside what is drawn for it. */
export function isUnseenControl(element: Element): boolean {
  const { width, height } = boxOf(element);
  return width <= 2 || height <= 2 || !isDrawn(element) || isInHiddenContent(element);
}

function hasEdge(style: CSSStyleDeclaration): boolean {
  const hasBorder =
    parseFloat(style.borderBottomWidth) > 0 && colourOf(style.borderBottomColor)?.[3] !== 0;
  return hasBorder || style.boxShadow !== 'none';
}

function paintsItself(element: Element): boolean {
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

/** The box that is drawn around a control, with its wrappers of the same size. */
export function frameOf(control: Element): Element | undefined {
  let frame: Element | undefined;
  for (const around of [...selfAndAncestors(control)].slice(0, MAX_LEVELS)) {
    const isControl = around === control;
    const box = boxOf(around);
    if (!isControl && (around.matches(NO_FRAME) || box.height > MAX_FRAME_PX)) break;
    if (frame && !coincide(box, boxOf(frame))) break;
    if (frame || (drawsFrame(around) && !isUnseenControl(around))) frame = around;
  }
  return frame;
}

/** The outermost ones, in document order. */
export function iconsIn(root: Element): Element[] {
  const icons = [...selfAndDescendants(root)].filter((element) => {
    const isIcon =
      element.matches(ICONS) ||
      (!element.firstElementChild && /^[×✕✖x]$/.test(element.textContent?.trim() ?? ''));
    const { width, height } = boxOf(element);
    return element !== root && isIcon && width > 0 && Math.max(width, height) <= MAX_ICON_PX;
  });
  return icons.filter((icon) => !icons.some((other) => other !== icon && other.contains(icon)));
}

/** The small box around one of several chosen values. */
export function chipOf(holder: Element, root: Element): Element | undefined {
  const around = [...selfAndAncestors(holder)];
  const inside = around.slice(0, around.indexOf(root));
  return inside.find((element) => {
    const isSmall =
      boxOf(root).height - boxOf(element).height > 3 && !element.querySelector('input');
    return isSmall && paintsItself(element);
  });
}

/** A place in the box with no icon or chip on it, from its corner. */
export function openingSpotIn(root: Element): Point | undefined {
  const box = boxOf(root);
  const chips = seenTextsIn(root).flatMap(({ holder }) => chipOf(holder, root) ?? []);
  const taken = [...chips, ...iconsIn(root)].map(boxOf);
  const y = box.height - Math.min(box.height / 2, 16);
  const isFree = (x: number): boolean =>
    !taken.some((other) => holdsMiddleOf(other, new DOMRect(box.x + x, box.y + y)));
  const x = [0.5, 0.7, 0.3, 0.8].map((share) => box.width * share).find(isFree);
  return { x: x ?? 3, y };
}

/** The knob of a switch that has no role: a round thing at one end of a pill. */
export function knobOf(element: Element): Element | undefined {
  const { width, height } = boxOf(element);
  const isPill = height >= 12 && height <= 40 && width >= 1.5 * height && width <= 4 * height;
  if (!isPill || parseFloat(getComputedStyle(element).borderTopLeftRadius) < height / 2.5)
    return undefined;
  return [...element.children].find((child) => {
    const knob = boxOf(child);
    const isRound = Math.abs(knob.width - knob.height) < 3 && knob.height > height / 2;
    return (
      isRound &&
      !child.matches('svg, img, i') &&
      !child.textContent?.trim() &&
      getComputedStyle(child).position === 'absolute'
    );
  });
}
