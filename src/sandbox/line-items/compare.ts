/** Compares a table's rows with a file's lines, and with the table's earlier rows. */

import { groupBy } from 'es-toolkit';
import { areSameWords, withoutCode } from '../actions/fields/values/choose-option';
import { likenessOf } from '../actions/fields/values/same-value';
import { isRowNumber, type Row } from '../actions/targets/rows/row';
import type { Cell } from './plan';

const PLACEHOLDER = /^([\s\-–—_.]*|[\s\-–—]*(请选择|请输入|(please )?(select|choose)\b).*)$/i;
/** Values that a new row may start with: 0, 1 or false. */
const DEFAULT_VALUE = /^(\p{Sc}? ?[01]([.,]0+)? ?[\p{Sc}%]?|false)$/u;

export function isBlank(text = ''): boolean {
  return PLACEHOLDER.test(text);
}

export function isBlankOrDefault(text = ''): boolean {
  return isBlank(text) || DEFAULT_VALUE.test(text);
}

/** Equal for rows that show the same text in the file's columns. */
export function signatureOf(row: Row, cells: Cell[]): string {
  return JSON.stringify(cells.map(({ column }) => row.texts[column] ?? ''));
}

/** The rows of `after` that `before` did not have. Of equal rows, the later ones are new. */
export function newRows(before: Row[], after: Row[], cells: Cell[]): Row[] {
  const earlier = groupBy(before, (row) => signatureOf(row, cells));
  return after.filter((row) => !earlier[signatureOf(row, cells)]?.pop());
}

/** Whether a cell's text is the value, in any format. */
export function shows(text: string, value: string): boolean {
  return likenessOf(value, text) !== 'changed' || areSameWords(withoutCode(text), value);
}

/**
 * The rows that may be empty: the file's first column is blank, and no column outside the file
 * distinguishes them. The caller checks the file's other columns.
 */
export function blankRows(rows: Row[], cells: Cell[]): Row[] {
  const isNumbering = (column: number): boolean =>
    rows.every((row) => isRowNumber(row.texts[column] ?? '', row) && row.texts[column] !== '');
  const first = cells.find(({ column }) => rows.length < 2 || !isNumbering(column)) ?? cells[0];
  const blank = rows.filter(({ texts }) => isBlank(texts[first.column]));
  const distinguishes = (row: Row, column: number): boolean => {
    const text = row.texts[column];
    const isInFile = cells.some((cell) => cell.column === column);
    if (isInFile || isBlankOrDefault(text) || isRowNumber(text, row)) return false;
    return blank.some((other) => other.texts[column] !== text && !isBlank(other.texts[column]));
  };
  return blank.filter((row) => !row.texts.some((_, column) => distinguishes(row, column)));
}
