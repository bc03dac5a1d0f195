/** Reads the on or off state of a switch, checkbox or button that has no role. */

import { classesOf, selfAndDescendants, sizeUpTo } from '../../perception/flat-tree';
import { boxOf, isRightToLeft, middleOfBox } from '../../perception/geometry';
import { stateInClasses } from '../classes';
import { childBoxesOf } from './boxes';

const MAX_PARTS = 30;
const SAYS_ON = `[aria-pressed=true], [aria-selected=true], [aria-checked=true], [data-state=on], [data-state=checked], :state(checked), :state(selected)`;

function partsOf(element: Element): Element[] {
  return sizeUpTo(element, MAX_PARTS) > MAX_PARTS ? [element] : [...selfAndDescendants(element)];
}

/** Whether the attributes or classes of the element, or of a descendant, say that it is on. */
export function isMarkedOn(element: Element): boolean {
  const parts = partsOf(element);
  if (parts.some((part) => part.matches(SAYS_ON))) return true;
  if (parts.some((part) => part.matches('[aria-pressed], [aria-checked]'))) return false;
  return parts.some((part) =>
    /active|selected|checked|pressed|current/.test(stateInClasses(classesOf(part)) ?? ''),
  );
}

/** A pseudo-element has no bounding box, so compute one from its style. */
function pseudoBoxOf(element: Element, pseudo: string): DOMRect | undefined {
  const style = getComputedStyle(element, pseudo);
  if (style.content === 'none' || style.position !== 'absolute') return undefined;
  const shift = parseFloat(style.marginLeft) + new DOMMatrix(style.transform).e;
  const left = boxOf(element).left + parseFloat(style.left) + shift;
  return new DOMRect(left, 0, parseFloat(style.width), parseFloat(style.height));
}

export function isSwitchSized(element: Element): boolean {
  const { width, height } = boxOf(element);
  return height >= 12 && height <= 40 && width >= 1.5 * height && width <= 4 * height;
}

/** The box of a switch's knob: a round element at one end of a pill. */
export function knobOf(element: Element): DOMRect | undefined {
  if (!isSwitchSized(element)) return undefined;
  const { height } = boxOf(element);
  if (parseFloat(getComputedStyle(element).borderTopLeftRadius) < height / 2.5) return undefined;
  const mayBeKnob = (child: Element): boolean =>
    !child.matches('svg, img, i') &&
    !child.textContent?.trim() &&
    getComputedStyle(child).position === 'absolute';
  const boxes = [
    ...childBoxesOf(element).filter(mayBeKnob).map(boxOf),
    ...['::before', '::after'].flatMap((pseudo) => pseudoBoxOf(element, pseudo) ?? []),
  ];
  return boxes.find((box) => Math.abs(box.width - box.height) < 3 && box.height > height / 2);
}

export function isDrawnOn(element: Element): boolean {
  const knob = knobOf(element);
  if (!knob) return isMarkedOn(element);
  const isOnRight = middleOfBox(knob).x > middleOfBox(boxOf(element)).x;
  return isOnRight !== isRightToLeft(element);
}
