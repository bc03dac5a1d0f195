/** Resolves `column=` to a column. */

import type { Heading } from '../../../in-page/protocol/records';
import { fitting } from '../../../in-page/protocol/words';
import { areSameWords } from '../../fields/values/choose-option';

export function headingText(heading: Heading): string {
  return heading.join(' / ');
}

/** Strips a sort arrow, a required mark and, with `dropsUnit`, a unit in brackets. */
function bare(words: string, dropsUnit: boolean): string {
  const trimmed = words.replace(/^[\s\p{So}\p{Sm}*＊]+|[\s\p{So}\p{Sm}*＊:：]+$/gu, '');
  return dropsUnit ? trimmed.replace(/\s*[(（][^()（）]*[)）]$/, '') : trimmed;
}

/** The indexes of the columns that fit best. */
export function columnsNamed(headings: Heading[], name: string): number[] {
  const place = Number(/^#(\d+)$/.exec(name)?.[1]);
  if (place) return place <= headings.length ? [place - 1] : [];
  const formsOf = (heading: Heading): string[] => [
    heading.at(-1) ?? '',
    heading.join(' '),
    headingText(heading),
  ];
  const fits = fitting({ name, partial: false });
  const tests: ((heading: Heading) => boolean)[] = [
    (heading) => formsOf(heading).some(fits),
    (heading) => formsOf(heading).some((form) => areSameWords(bare(form, false), name)),
    (heading) => heading.some(fits),
    (heading) => formsOf(heading).some((form) => areSameWords(bare(form, true), name)),
  ];
  const matches = tests.map((test) => [...headings.keys()].filter((at) => test(headings[at])));
  return matches.find(({ length }) => length) ?? [];
}

/** The shortest `column=` that means this column and no other. */
export function nameOfColumn(headings: Heading[], column: number): string {
  const heading = headings[column] ?? [];
  const isOnlyIt = (name: string): boolean =>
    name !== '' && columnsNamed(headings, name).join() === String(column);
  return (
    [bare(heading.at(-1) ?? '', false), headingText(heading)].find(isOnlyIt) ?? `#${column + 1}`
  );
}
