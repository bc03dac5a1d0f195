/** A table's rows as records. */

import { query, queryAll } from '../../perception/flat-tree';
import { boxOf } from '../../perception/geometry';
import { Table, type TableRow } from '../../perception/table';
import { ROW, TABLE } from '../../perception/table-markup';
import { cellsOfRow, isOnCanvas, outermostIn, rowsOfPart } from '../../perception/table-parts';
import { wordsIn } from '../../perception/text';
import { isDrawn } from '../../perception/visibility';
import type { TreeBuilder } from '../../playwright/tree-builder';
import { TOTAL_WORDS } from '../../protocol/key-words';
import type { ListFacts } from '../../protocol/records';
import { CellReader } from '../rows/cell-text';
import { leavesRoomForColumns } from '../rows/gaps';
import { isFilterRow } from '../rows/row-signs';
import { looksLikeHeadings } from './headings';
import type { PageList, PageRecord } from './record-list';

const ALIGNED_PX = 4;

type Cells = (Element | undefined)[];

/** An inner table with one row is only layout, and does not count. */
function containsTable(element: Element): boolean {
  return (
    query(element, TABLE) !== undefined &&
    queryAll(element, TABLE).some((inner) => rowsOfPart(inner).length > 1)
  );
}

function isWide(cells: Cells, width: number): boolean {
  const isNumbered = cells.some((cell) => cell?.ariaColIndex && !cell.ariaColSpan);
  return width > 1 && new Set(cells.filter(Boolean)).size === 1 && !isNumbered;
}

/**
 * Matches cells to headings by position, since a grid that virtualizes columns may render more
 * headings than cells.
 */
function alignedWith(headingCells: Cells, cells: Cells): Cells {
  const isBelow = (cell: Element, heading: Element): boolean =>
    Math.abs(boxOf(cell).left - boxOf(heading).left) < ALIGNED_PX &&
    Math.abs(boxOf(cell).right - boxOf(heading).right) < ALIGNED_PX;
  return headingCells.map((heading) =>
    cells.find((cell) => heading && cell && isBelow(cell, heading)),
  );
}

function needsAligning(table: Table, row: TableRow | undefined): boolean {
  const cells = row?.elements.flatMap(cellsOfRow) ?? [];
  return (
    !cells.every(({ ariaColIndex }) => ariaColIndex) &&
    leavesRoomForColumns(cells, Number(table.anchor.ariaColCount))
  );
}

/** Old pages write their headings in ordinary cells. */
function unmarkedHeadingOf(table: Table): TableRow | undefined {
  const [first, ...others] = table.rows.filter((row) => !isWide(table.cellsOf(row), 2));
  if (!first || table.rows[0].section === 'head') return undefined;
  const below = others.map(({ elements }) => elements[0]);
  return looksLikeHeadings(first.elements[0], below) ? first : undefined;
}

/** Column headers that are not inside any row. */
function looseHeadingsOf(table: Table): Element[] {
  if (table.rows[0]?.section === 'head') return [];
  const cells = outermostIn(table.anchor, `[role=columnheader], ${ROW}`).filter(
    (cell) => !cell.matches(ROW) && isDrawn(cell),
  );
  return cells.sort((one, other) => boxOf(one).left - boxOf(other).left);
}

/** Finds a filter row. A new order's only line also has empty fields, but no data row below it. */
function filterAmong([first, next]: TableRow[]): TableRow | undefined {
  if (!first || next?.section !== 'body') return undefined;
  const [row, below] = [first.elements[0], next.elements[0]];
  const isAboveData =
    cellsOfRow(row).length === cellsOfRow(below).length && !TOTAL_WORDS.test(wordsIn(below));
  return isAboveData && isFilterRow(row, false, below) ? first : undefined;
}

export function listOfTable(table: Table, builder: TreeBuilder): PageList {
  const loose = looseHeadingsOf(table);
  const unmarked = loose.length ? undefined : unmarkedHeadingOf(table);
  const head = table.rows.filter((row) => row.section === 'head' || row === unmarked);
  const body = table.rows.filter((row) => !head.includes(row));
  const filter = head.length ? filterAmong(body) : undefined;
  const lastHead = head.at(-1);
  const lastCells = lastHead ? table.cellsOf(lastHead) : loose;
  const isMarked = lastHead !== undefined && !unmarked;
  const headings = isMarked
    ? table.headings()
    : lastCells.map((cell) => (cell ? [wordsIn(cell)] : []));
  const headingCells =
    (loose.length > 0 || (isMarked && needsAligning(table, body[0]))) && lastCells;
  const isOuter = table.parts.some(({ element }) => containsTable(element));
  const reader = new CellReader(builder);
  const textOf = (cell: Element | undefined): string =>
    cell && !(isOuter && containsTable(cell)) ? (reader.textOf(cell, {}, false) ?? '') : '';

  const recordOf = (row: TableRow): PageRecord => {
    const drawn = table.cellsOf(row);
    const cells = headingCells ? alignedWith(headingCells, drawn) : drawn;
    return {
      elements: row.elements,
      index: row.index,
      isData:
        row.section === 'body' && row !== filter && !isWide(drawn, headings.length || drawn.length),
      cells: () => cells,
      texts: () => cells.map(textOf),
      excluded: () => row.elements.flatMap(cellsOfRow).filter((cell) => !drawn.includes(cell)),
    };
  };
  const isLayout = isOuter && unmarked !== undefined;
  const otherKind: ListFacts['kind'] = isOuter ? 'outer' : 'plain';
  return {
    anchor: table.anchor,
    kind: headings.length && !isLayout ? 'data' : otherKind,
    headings,
    rows: body.map(recordOf),
  };
}

/** Each table once, however many elements it is drawn with. */
export function tablesIn(root: Element): Table[] {
  const tables: Table[] = [];
  const parts = new Set<Element>();
  for (const anchor of root.matches(TABLE) ? [root] : queryAll(root, TABLE)) {
    if (parts.has(anchor) || isOnCanvas(anchor) || !isDrawn(anchor)) continue;
    const table = new Table(anchor);
    for (const { element } of table.parts) parts.add(element);
    if (table.rows.length) tables.push(table);
  }
  return tables;
}
