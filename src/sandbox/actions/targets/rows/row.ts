/** The rows that a list has been seen to have. No I/O. */

import type { DrawnRecord, Heading } from '../../../in-page/protocol/records';
import { fitting, type Words } from '../../../in-page/protocol/words';
import { isSum } from '../../reading/proof/row-kinds';

export interface Row extends Omit<DrawnRecord, 'id'> {
  /** Absent for a row that was seen while scrolling, since its element may show another by now. */
  id?: number;
  /** Among the rows of data, from 1. For the drawn rows of a virtual list, only among those. */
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

/** It also drops the arrow that a cell with a list draws beside its value. */
export function withPositions(rows: Row[]): Row[] {
  let count = 0;
  return rows.map((row) => ({
    ...row,
    texts: row.texts.map((text) => text.replace(/^[▼▾]\s*(?!\s*\d)|\s*[▼▾]$/g, '')),
    position: row.isData && !isTotal(row) ? ++count : undefined,
  }));
}

/** The rows that have a cell for each of the words. */
export function rowsWith(rows: Row[], words: Words[]): Row[] {
  const tests = words.map(fitting);
  return rows.filter(({ texts }) => tests.every((fits) => texts.some(fits)));
}

/** A row's number stays in its place when the records move. */
export function isRowNumber(text: string, { position, index }: Row): boolean {
  const number = Number(/^#?(\d+)\.?$/.exec(text)?.[1]);
  return number === position || (index !== undefined && index - number >= 0 && index - number <= 2);
}

export function rowText({ texts }: Row): string {
  return [...new Set(texts.filter(Boolean))].join(' | ');
}
