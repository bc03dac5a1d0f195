/** Recognises drop-downs that have no role. */

import { coincide, frameOf, iconsIn, paintsItself } from '../../in-page/inspector/fields/boxes';
import { DECLARED, hasOwnPointer, isBackstage } from '../../in-page/inspector/fields/controls';
import { queryAll } from '../../in-page/perception/flat-tree';
import { boxOf, isRightToLeft } from '../../in-page/perception/geometry';
import { seenTextsIn } from '../../in-page/perception/seen-text';
import { wordsIn } from '../../in-page/perception/text';
import { isDrawn } from '../../in-page/perception/visibility';
import { fold } from '../../in-page/protocol/words';

const MIN_WIDTH_PX = 60;
const MAX_ARROW_INSET_PX = 24;

function hasArrowAtEnd(frame: Element): boolean {
  const { left, right } = boxOf(frame);
  const insetOf = (icon: Element): number =>
    isRightToLeft(frame) ? boxOf(icon).left - left : right - boxOf(icon).right;
  return iconsIn(frame).some((icon) => insetOf(icon) < MAX_ARROW_INSET_PX);
}

/** The clickable element may be a wrapper of the same size as the frame. */
function frameInside({ firstElementChild: child }: Element): Element | undefined {
  if (!child || !coincide(boxOf(child), boxOf(child.parentElement as Element))) return undefined;
  return paintsItself(child) ? child : frameInside(child);
}

/** A framed box that is focusable or clickable, with an arrow at its end or a hidden input. */
export function looksLikeChoice(element: Element): boolean {
  if (element.matches('[role], a, button, summary, th, td')) return false;
  const isFocusable = element.matches('[tabindex]:not([tabindex="-1"])');
  const showsInputWhenPressed =
    (isFocusable || element.firstElementChild?.matches('[tabindex="0"]') === true) &&
    element.querySelectorAll('input:is(:not([type]), [type=text])').length === 1;
  const isUsable =
    isFocusable ||
    showsInputWhenPressed ||
    (element.firstElementChild !== null && hasOwnPointer(element));
  if (!isUsable || boxOf(element).width < MIN_WIDTH_PX) return false;
  const frame = frameOf(element) ?? frameInside(element);
  if (!frame || boxOf(frame).width > boxOf(element).width + 80) return false;
  if (queryAll(frame, DECLARED).some((each) => isDrawn(each) && !isBackstage(each))) return false;
  const hasDrawnArrow = getComputedStyle(element, '::after').position === 'absolute';
  return hasDrawnArrow || showsInputWhenPressed || hasArrowAtEnd(frame);
}

/** Whether the next element is a list, and one of its items has this element's text. */
function showsItemOfNextList(element: Element): boolean {
  const items = [...(element.nextElementSibling?.children ?? [])];
  if (items.length < 2 || !hasOwnPointer(element)) return false;
  const [shown] = seenTextsIn(element);
  return items.some(({ textContent }) => fold(textContent ?? '') === shown?.words);
}

/** Weak evidence only: a button with a popup may open a menu of commands. */
export function mayBeChoice(element: Element): boolean {
  if (!element.matches('[aria-haspopup]:not([aria-haspopup=false]), button[aria-expanded]'))
    return showsItemOfNextList(element);
  return boxOf(element).width >= MIN_WIDTH_PX && wordsIn(element) !== '';
}
