/** Combines the rows of a table's parts in visual order. */

import { query } from './flat-tree';
import { joinedCells, type TextCell } from './frozen-columns';
import { boxOf } from './geometry';
import {
  cellsOfRow,
  hasData,
  isHeadingRow,
  isOnCanvas,
  isBelow,
  type TableParts,
} from './table-parts';

const LEVEL_PX = 3;
const MAX_FOOT_ROWS = 3;
const SECTIONS = ['head', 'filter', 'body', 'foot'] as const;
const MERGED_CELL =
  ':is([rowspan], [aria-rowspan]):not([rowspan="1"], [aria-rowspan="1"], thead *)';

export interface TableRow {
  section: (typeof SECTIONS)[number];
  /** One element for each table part that renders a piece of the row, in reading order. */
  elements: Element[];
  /** The first element's box. */
  box: DOMRect;
  /** The row's `aria-rowindex`. */
  index?: number;
}

/** Whether a row below the headings contains only column filters. */
export type FilterTest = (row: Element, isInHead: boolean, next?: Element) => boolean;

function boxOfRow(row: Element): DOMRect {
  const box = boxOf(row);
  return box.height ? box : boxOf(cellsOfRow(row)[0] ?? row);
}

export function rowAt(element: Element, section: TableRow['section']): TableRow {
  const index = Number(element.ariaRowIndex) || undefined;
  return { section, elements: [element], box: boxOfRow(element), index };
}

function withSections(rows: Element[], isFoot: boolean, isFilter?: FilterTest): TableRow[] {
  let isAtStart = true;
  return rows.map((element, at) => {
    const isHeading =
      (isAtStart || element.matches(':not(tr), thead > tr')) && isHeadingRow(element);
    if (isAtStart && at > 0 && isFilter?.(element, isHeading, rows[at + 1]))
      return rowAt(element, 'filter');
    isAtStart &&= isHeading;
    const isInFoot = isFoot || element.parentElement?.localName === 'tfoot';
    return rowAt(element, isHeading ? 'head' : isInFoot ? 'foot' : 'body');
  });
}

/** Sorts rows, whose DOM order may be arbitrary. `joinsLevel` merges rows at the same height. */
export function fromTopToBottom(pieces: TableRow[], { joinsLevel = false } = {}): TableRow[] {
  const isNumbered = pieces.every(({ index, section }) => index || section !== 'body');
  const distance = (one: TableRow, other: TableRow): number => {
    if (one.section !== other.section)
      return SECTIONS.indexOf(one.section) - SECTIONS.indexOf(other.section);
    if (isNumbered && one.index && other.index) return one.index - other.index;
    return Math.abs(one.box.top - other.box.top) < LEVEL_PX ? 0 : one.box.top - other.box.top;
  };
  const rows: TableRow[] = [];
  for (const piece of pieces.sort(distance)) {
    const last = rows.at(-1);
    if (joinsLevel && last && !distance(last, piece)) last.elements.push(...piece.elements);
    else rows.push(piece);
  }
  return rows;
}

export function rowsOfTable({ parts, around }: TableParts, isFilter?: FilterTest): TableRow[] {
  const withData = parts.filter(hasData);
  const pieces = parts.flatMap((part) => {
    const isFoot =
      part.rows.length <= MAX_FOOT_ROWS &&
      withData.some((body) => body !== part && isBelow(part.element, body.element));
    return withSections(part.rows, isFoot, isFilter);
  });
  return fromTopToBottom(pieces, { joinsLevel: !isOnCanvas(around) });
}

/** Joins the cells that `read` returns for each of the row's elements. */
export function cellsAcross<Cell extends TextCell>(
  { elements }: TableRow,
  read: (row: Element) => Cell[],
): Cell[] {
  if (elements.length === 1) return read(elements[0]);
  return joinedCells(elements.map((row) => ({ box: boxOfRow(row), cells: read(row) })));
}

/** Whether a cell below the headings spans several rows. */
export function hasMergedRows({ parts }: TableParts): boolean {
  return parts.some(({ element }) => query(element, MERGED_CELL));
}
