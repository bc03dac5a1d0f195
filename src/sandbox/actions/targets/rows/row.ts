/** A list's rows as plain data. */

import type { DrawnRecord, Heading } from '../../../in-page/protocol/records';
import { fitting, type Words } from '../../../in-page/protocol/words';
import { isSum } from '../../reading/proof/row-kinds';

export interface Row extends Omit<DrawnRecord, 'id'> {
  /** Absent for a row that was seen while scrolling, since its element may have been reused. */
  id?: number;
  /** Among the data rows, from 1. In a virtual list, it may count only the rendered rows. */
  position?: number;
}

export interface Rows {
  headings: Heading[];
  rows: Row[];
}

function isTotal({ texts }: Row): boolean {
  const cells = texts.map((text) => ({ text }));
  return isSum({ cells, section: 'body', top: 0, height: 0, place: 0 });
}

/** Numbers the data rows, and strips drop-down arrows from the cell texts. */
export function withPositions(rows: Row[]): Row[] {
  let count = 0;
  return rows.map((row) => ({
    ...row,
    texts: row.texts.map((text) => text.replace(/^[▼▾]\s*(?!\s*\d)|\s*[▼▾]$/g, '')),
    position: row.isData && !isTotal(row) ? ++count : undefined,
  }));
}

/** The rows in which each of `words` matches a cell. */
export function rowsWith(rows: Row[], words: Words[]): Row[] {
  const tests = words.map(fitting);
  return rows.filter(({ texts }) => tests.every((fits) => texts.some(fits)));
}

/** Whether the text is only the row's number, which stays in place when records move. */
export function isRowNumber(text: string, { position, index }: Row): boolean {
  const number = Number(/^#?(\d+)\.?$/.exec(text)?.[1]);
  return number === position || (index !== undefined && index - number >= 0 && index - number <= 2);
}

export function rowText({ texts }: Row): string {
  return [...new Set(texts.filter(Boolean))].join(' | ');
}
