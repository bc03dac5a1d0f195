/** A date or a time with one spin button for each unit. */

import { frameOf } from '../../in-page/inspector/fields/boxes';
import { textOfPart } from '../../in-page/inspector/fields/editors';
import { accessibleNameOf } from '../../in-page/inspector/fields/labels';
import { type Match, type PageWidget } from '../../in-page/inspector/fields/widget';
import { closest } from '../../in-page/perception/flat-tree';
import { boxOf } from '../../in-page/perception/geometry';
import { joinedWords, type SeenText, seenTextsIn } from '../../in-page/perception/seen-text';
import { fold } from '../../in-page/protocol/words';

/** Only a 24-hour clock, since a 12-hour one needs its half of the day too. */
const CLOCK_MAXIMA = /^23:59(:59)?$/;

function segmentsAround(segment: Element): Match | undefined {
  const root = closest(segment, '[role=group]');
  const parts = [...(root?.querySelectorAll('[role=spinbutton]:not(input)') ?? [])];
  const isOneLine = parts.every((part) => Math.abs(boxOf(part).top - boxOf(segment).top) < 3);
  return root && parts.length > 1 && isOneLine ? { control: parts[0], root, parts } : undefined;
}

/** Inputs for the hour, the minute and perhaps the second, in one frame. */
function clockAround(input: Element): Match | undefined {
  const root = frameOf(input);
  const parts = [...(root?.querySelectorAll('input[role=spinbutton]') ?? [])];
  const isClock = CLOCK_MAXIMA.test(parts.map(({ ariaValueMax }) => ariaValueMax).join(':'));
  return root && isClock ? { control: parts[0], root, parts } : undefined;
}

export const segments: PageWidget = {
  kind: 'segments',
  drawsValue: true,
  recognise(control, { isAlone }) {
    if (isAlone) return undefined;
    if (control.matches('input[role=spinbutton]')) return clockAround(control);
    const isSegment =
      control.matches('[role=spinbutton]:not(input)') && !control.querySelector('input');
    return isSegment ? segmentsAround(control) : undefined;
  },
  read: ({ parts }) => ({ values: parts.map(textOfPart) }),
  format({ root, control, parts }) {
    if (control.matches('input')) return parts.map(textOfPart).filter(Boolean).join(':');
    const isWords = ({ holder }: SeenText): boolean => !closest(holder, 'button, label, legend');
    const words = joinedWords(seenTextsIn(root).filter(isWords)).replace(/\p{Cf}/gu, '');
    return /\d/.test(words) ? fold(words) : '';
  },
  nameOf: ({ root, control }, builder) =>
    accessibleNameOf(control.matches('input[id]:not([aria-label])') ? control : root, builder),
  roleOf: () => 'textbox',
};
