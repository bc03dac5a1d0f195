/** A date or a time with one spin button for each unit. */

import { textOfPart } from '../../in-page/inspector/fields/editors';
import { accessibleNameOf } from '../../in-page/inspector/fields/labels';
import { type Match, type PageWidget } from '../../in-page/inspector/fields/widget';
import { closest } from '../../in-page/perception/flat-tree';
import { boxOf } from '../../in-page/perception/geometry';
import { joinedWords, type SeenText, seenTextsIn } from '../../in-page/perception/seen-text';
import { fold } from '../../in-page/protocol/words';

function segmentsAround(segment: Element): Match | undefined {
  const root = closest(segment, '[role=group]');
  const parts = [...(root?.querySelectorAll('[role=spinbutton]:not(input)') ?? [])];
  const isOneLine = parts.every((part) => Math.abs(boxOf(part).top - boxOf(segment).top) < 3);
  return root && parts.length > 1 && isOneLine ? { control: parts[0], root, parts } : undefined;
}

export const segments: PageWidget = {
  kind: 'segments',
  drawsValue: true,
  recognise(control, { isAlone }) {
    const isSegment =
      control.matches('[role=spinbutton]:not(input)') && !control.querySelector('input');
    return isSegment && !isAlone ? segmentsAround(control) : undefined;
  },
  read: ({ parts }) => ({ values: parts.map(textOfPart) }),
  format({ root }) {
    const isWords = ({ holder }: SeenText): boolean => !closest(holder, 'button, label, legend');
    const words = joinedWords(seenTextsIn(root).filter(isWords)).replace(/\p{Cf}/gu, '');
    return /\d/.test(words) ? fold(words) : '';
  },
  nameOf: ({ root }, builder) => accessibleNameOf(root, builder),
  roleOf: () => 'textbox',
};
