/** Chooses the words by which a replay finds a row again. No I/O. */
import { sortBy } from 'es-toolkit';
import { type Row, type Rows, rowsWith } from '../../actions/targets/rows/row';
import { keyTextsOf } from '../../actions/targets/rows/row-key';
import { fold } from '../../in-page/protocol/words';

const KEY_HEADING = /\b(id|no|number|code|ref(erence)?|name|title)\b|#|[号號码碼]|名|标题|標題/i;
/** An amount, a date or a count changes, and may be another record's tomorrow. */
const QUANTITY = /^[^\p{L}]*\p{L}{0,3}$/u;
const LONG_NUMBER = /^#?\d{4,}$/;

interface Candidate {
  text: string;
  column: number;
  hasKeyHeading: boolean;
  /** No two rows have the same text in this column. */
  isDistinct: boolean;
}

function isName({ text, hasKeyHeading }: Candidate): boolean {
  return hasKeyHeading || LONG_NUMBER.test(text) || !/\d/.test(text) || !QUANTITY.test(text);
}

function candidatesOf({ headings, rows }: Rows, row: Row): Candidate[] {
  const usable = keyTextsOf(row);
  const records = rows.filter(({ position }) => position);
  return row.texts.map(fold).flatMap((text, column) => {
    if (!usable.includes(text)) return [];
    const others = records.map(({ texts }) => texts[column]).filter(Boolean);
    return {
      text,
      column,
      hasKeyHeading: KEY_HEADING.test(headings[column]?.join(' ') ?? ''),
      isDistinct: new Set(others).size === others.length,
    };
  });
}

/** Whether the row shows nothing but numbers, as a new line of a form does. */
export function hasNoName(list: Rows, row: Row): boolean {
  return !candidatesOf(list, row).some(isName);
}

/**
 * The row's name, with a second text if another row shows that name too. A status that only this row
 * has today is no name, so a column whose texts all differ comes first. `control` is the label of the
 * control that is used, and `usedColumn` its column, whose text may be about to change.
 */
export function rowKeyOf(
  list: Rows,
  row: Row,
  { usedColumn, control }: { usedColumn?: number; control: string },
): string[] | undefined {
  const candidates = sortBy(candidatesOf(list, row), [
    ({ isDistinct, hasKeyHeading }) => Number(!(isDistinct && hasKeyHeading)),
    ({ hasKeyHeading }) => Number(!hasKeyHeading),
    ({ isDistinct }) => Number(!isDistinct),
    // In a list of one, a button's label is as distinct as a name.
    ({ text, column }) => Number(column === usedColumn && (text !== control || column > 1)),
  ]);
  const name = candidates.find(isName);
  if (!name) return undefined;
  const isUnique = (texts: string[]): boolean =>
    rowsWith(
      list.rows,
      texts.map((text) => ({ name: text, partial: false })),
    ).length === 1;
  return [[name.text], ...candidates.map(({ text }) => [name.text, text])].find(isUnique);
}
