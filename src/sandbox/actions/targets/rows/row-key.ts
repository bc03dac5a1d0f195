/** Chooses the cell texts that identify a row. */

import { sortBy } from 'es-toolkit';
import { PASSWORD_MASK } from '../../../in-page/protocol/reading';
import { fold, withoutClocks, type Words } from '../../../in-page/protocol/words';
import { partText } from '../../../snapshot/query';
import { isRowNumber, type Row, rowsWith } from './row';

const MAX_KEY_CHARS = 60;
const MAX_CANDIDATES = 8;
/** The texts that represent a checkbox or an icon. */
const NO_WORDS = /^(true|false|\[icon.*\])$/;

/** Names and codes make better keys than amounts, which may change. */
function isName(text: string): boolean {
  return /\p{L}/u.test(text.replace(/^[\d.,\s]+\p{L}{1,3}$/u, '')) || /^\d{4,}$/.test(text);
}

/**
 * The row's texts that may identify it, best first. The column `avoided` comes last, since it is
 * about to change.
 */
export function keyTextsOf(row: Row, avoided?: number): string[] {
  const isUsable = (text: string): boolean =>
    /[\p{L}\p{N}]/u.test(text) &&
    text.length <= MAX_KEY_CHARS &&
    text === withoutClocks(text) &&
    !text.includes(PASSWORD_MASK) &&
    !NO_WORDS.test(text) &&
    !isRowNumber(text, row);
  const texts = row.texts.map((text, at) => ({ text: fold(text), isAvoided: at === avoided }));
  const ranked = sortBy(
    texts.filter(({ text }) => isUsable(text)),
    [({ isAvoided }) => Number(isAvoided), ({ text }) => Number(!isName(text))],
  );
  return [...new Set(ranked.map(({ text }) => text))].slice(0, MAX_CANDIDATES);
}

/** One or two of the row's texts that no other row has. `rows` includes the row. */
export function uniqueWordsOf(rows: Row[], row: Row, avoided?: number): Words[] | undefined {
  const texts = keyTextsOf(row, avoided);
  const pairs = texts.flatMap((first, at) => texts.slice(at + 1).map((second) => [first, second]));
  return [...texts.map((text) => [text]), ...pairs]
    .map((key) => key.map((name) => ({ name, partial: false })))
    .find((words) => rowsWith(rows, words).length === 1);
}

/** `uniqueWordsOf`, written as the `row=` parts of a target. */
export function rowKeyAmong(rows: Row[], row: Row, avoided?: number): string | undefined {
  return uniqueWordsOf(rows, row, avoided)
    ?.map(({ name = '' }) => partText('row', name))
    .join(' ');
}
