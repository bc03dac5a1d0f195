/** Checks a file against a table before anything is changed. */

import { groupBy, sortBy } from 'es-toolkit';
import { AgentError } from '../../shared/text/errors';
import { joined, quoted, text, type Wording } from '../../shared/text/text';
import { areSameWords } from '../actions/fields/values/choose-option';
import { listOf } from '../actions/files/cell-names';
import type { FileRows } from '../actions/files/file-rows';
import { columnsNamed, headingText } from '../actions/targets/rows/columns';
import type { Row } from '../actions/targets/rows/row';
import type { Heading } from '../in-page/protocol/records';

export interface Cell {
  /** The heading as written in the file. */
  heading: string;
  /** An index into the table's headings. */
  column: number;
  value: string;
}

/** One row of the file. Its cells are in the table's order, in which a page expects them. */
export interface Line {
  number: number;
  cells: Cell[];
  key?: Cell;
  /** A row had this key when the command started, so the line must never be added. */
  isUpdate?: boolean;
}

function names(words: string[]): Wording {
  const shown = words.filter(Boolean).map((each) => quoted(each, { maxChars: 60 }));
  return shown.length ? joined(shown, ', ') : text`none`;
}

function unchanged(cause: Wording): AgentError {
  return new AgentError(text`${cause} Nothing was changed.`);
}

function columnsOf(fileHeadings: string[], headings: Heading[]): number[] {
  const found = fileHeadings.map((heading) => columnsNamed(headings, heading));
  const known = text`Its columns: ${names(headings.map(headingText))}.`;
  const unknown = fileHeadings.filter((_, at) => !found[at].length);
  if (unknown.length)
    throw unchanged(
      text`The table has no column ${names(unknown)}. ${known} Rename or remove that heading in the file.`,
    );
  const ambiguous = fileHeadings.filter((_, at) => found[at].length > 1);
  if (ambiguous.length)
    throw unchanged(
      text`The table has several columns ${names(ambiguous)}. ${known} Use a whole heading, or a position such as #3.`,
    );
  const columns = found.flat();
  const repeated = fileHeadings.filter(
    (_, at) => columns.indexOf(columns[at]) !== columns.lastIndexOf(columns[at]),
  );
  if (repeated.length)
    throw unchanged(text`The headings ${names(repeated)} mean the same column. Remove one.`);
  return columns;
}

/** `key` names the column that identifies each line's row. */
export function linesOf(file: FileRows, headings: Heading[], key?: string): Line[] {
  const columns = columnsOf(file.headings, headings);
  const [keyColumn] = key === undefined ? [] : columnsNamed(headings, key);
  if (key !== undefined && !columns.includes(keyColumn))
    throw unchanged(text`--key must be one of the file's headings: ${names(file.headings)}.`);
  return file.rows.map((row) => {
    const cells = row.cells.map((value, at) => ({
      heading: file.headings[at],
      column: columns[at],
      value,
    }));
    return {
      number: row.line,
      cells: sortBy(cells, ['column']),
      key: cells.find(({ column }) => column === keyColumn),
    };
  });
}

export function rowsWithKey(rows: Row[], { column, value }: Cell): Row[] {
  const exact = rows.filter(({ texts }) => texts[column] === value);
  return exact.length
    ? exact
    : rows.filter(({ texts }) => areSameWords(texts[column] ?? '', value));
}

/**
 * Returns the lines with `isUpdate` set. Throws unless each key matches one row. With `mayAdd` a
 * key may match none, unless its row could be on another page.
 */
export function matchKeys(
  lines: Line[],
  rows: Row[],
  { mayAdd, isPaged }: { mayAdd: boolean; isPaged: boolean },
): Line[] {
  const keyed = lines.flatMap(({ number, key }) => (key ? [{ number, key }] : []));
  const refuse = (faulty: typeof keyed, cause: Wording, advice = text``): void => {
    if (!faulty.length) return;
    const listed = listOf(faulty, ({ number, key }) => text`${quoted(key.value)} (line ${number})`);
    throw unchanged(text`${cause}: ${listed}.${advice}`);
  };
  refuse(
    keyed.filter(({ key }) => !key.value),
    text`Each line needs a key, and these have none`,
  );
  const sameKeys = groupBy(keyed, ({ key }) => JSON.stringify(key.value));
  refuse(
    Object.values(sameKeys)
      .filter(({ length }) => length > 1)
      .flat(),
    text`The file has these keys more than once`,
  );
  const counts = keyed.map(({ key }) => rowsWithKey(rows, key).length);
  refuse(
    keyed.filter((_, at) => counts[at] > 1),
    text`Several rows of the table have these keys`,
  );
  const missing = keyed.filter((_, at) => !counts[at]);
  if (isPaged)
    refuse(
      missing,
      text`The table seems to have other pages, which were not searched. These keys are not on this one`,
      text` Show their rows with the page's search, page size or pager. To add lines that you know to be new, put them in a file of their own and give --add without --key.`,
    );
  if (!mayAdd)
    refuse(missing, text`No row that the table shows has these keys, and there is no --add`);
  return lines.map((line) => ({
    ...line,
    isUpdate: line.key !== undefined && rowsWithKey(rows, line.key).length > 0,
  }));
}
