/** Positions and sizes, in viewport pixels. */

import { takeWhile } from 'es-toolkit';
import { isWithin } from './flat-tree';

export function boxOf(element: Element): DOMRect {
  return element.getBoundingClientRect();
}

export function isInViewport({ top, bottom, left, right }: DOMRect): boolean {
  return bottom > 0 && right > 0 && top < innerHeight && left < innerWidth;
}

/** Clips a box to the viewport. The width or height is negative if the box is outside it. */
export function partInViewport({ top, bottom, left, right }: DOMRect): DOMRect {
  const [x, y] = [Math.max(left, 0), Math.max(top, 0)];
  return new DOMRect(x, y, Math.min(right, innerWidth) - x, Math.min(bottom, innerHeight) - y);
}

export function middleOfBox({ x, y, width, height }: DOMRect): { x: number; y: number } {
  return { x: x + width / 2, y: y + height / 2 };
}

export function containsMiddleOf(outer: DOMRect, inner: DOMRect): boolean {
  const { x, y } = middleOfBox(inner);
  return x >= outer.left && x <= outer.right && y >= outer.top && y <= outer.bottom;
}

export function elementAtPoint({ x, y }: { x: number; y: number }): Element | undefined {
  let element = document.elementFromPoint(x, y) ?? undefined;
  for (;;) {
    const root = element?.shadowRoot;
    // Over slotted text the topmost element is the host itself, so search the whole stack.
    const inner = root?.elementsFromPoint(x, y).find((each) => each.getRootNode() === root);
    if (!inner) return element;
    element = inner;
  }
}

/** The elements that cover the middle of an element, from the topmost down. */
export function elementsOver(element: Element): Element[] {
  const point = middleOfBox(boxOf(element));
  const topmost = elementAtPoint(point);
  if (!topmost || isWithin(element, topmost)) return [];
  const stack = [topmost, ...document.elementsFromPoint(point.x, point.y)];
  return takeWhile(stack, (each) => !isWithin(element, each));
}

export function isRightToLeft(element: Element): boolean {
  return getComputedStyle(element).direction === 'rtl';
}
