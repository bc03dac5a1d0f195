/** Reads a clock face: hours or minutes that stand in a circle. */

import { nearAncestors } from '../../in-page/inspector/fields/boxes';
import type { PageTools } from '../../in-page/inspector/fields/widget';
import { isWithin } from '../../in-page/perception/flat-tree';
import { boxOf, middleOfBox } from '../../in-page/perception/geometry';
import type { SeenText } from '../../in-page/perception/seen-text';
import type { ElementRef } from '../../in-page/protocol/fields';
import type { Dial } from './protocol';

const MIN_NUMBERS = 12;
const MAX_LEVELS = 4;

/** Whether the box is square, and its numbers are inside its edge and leave its middle free. */
function isFace(box: DOMRect, numbers: SeenText[]): boolean {
  const middle = middleOfBox(box);
  const isOnRing = (number: SeenText): boolean => {
    const { x, y } = middleOfBox(number.box);
    const distance = Math.hypot(x - middle.x, y - middle.y);
    return distance > box.width / 6 && distance < box.width / 2 - 4;
  };
  return Math.abs(box.width - box.height) < 4 && numbers.every(isOnRing);
}

/** The face and its numbers, without any that a header shows. */
function faceAmong(numbers: SeenText[]): { face: Element; marks: SeenText[] } | undefined {
  if (numbers.length < MIN_NUMBERS) return undefined;
  const { holder } = numbers[Math.floor(numbers.length / 2)];
  for (const face of nearAncestors(holder, MAX_LEVELS)) {
    const marks = numbers.filter((number) => isWithin(number.holder, face));
    if (marks.length >= MIN_NUMBERS && isFace(boxOf(face), marks)) return { face, marks };
  }
  return undefined;
}

export function dialOf(
  numbers: SeenText[],
  texts: SeenText[],
  { refTo }: PageTools,
): Dial | undefined {
  const found = faceAmong(numbers);
  if (!found) return undefined;
  const { left, top, width, height } = boxOf(found.face);
  const marks = found.marks.map(({ words, box }) => {
    const { x, y } = middleOfBox(box);
    return { number: Number(words), spot: { x: x - left, y: y - top } };
  });
  const buttonWith = (label: RegExp): ElementRef | undefined => {
    const text = texts.find(({ words }) => label.test(words));
    return text && refTo(text.holder);
  };
  return {
    face: refTo(found.face),
    middle: { x: width / 2, y: height / 2 },
    marks,
    am: buttonWith(/^(am|上午)$/i),
    pm: buttonWith(/^(pm|下午)$/i),
  };
}
