/** A table or an ARIA grid as rows of cells. */
import type { CellPlace } from '../in-page/protocol/reading';
import { CELL_ROLES, TABLE_ROLES } from '../in-page/protocol/roles';
import { isText, type PageNode } from './tree';

/** HTML's own limit. */
const MAX_SPAN = 1_000;

export interface Grid {
  rows: (PageNode | undefined)[][];
  hasHeader: boolean;
}

/** The nearest descendants that `isWanted` picks, outside any nested table. */
function nearestInside(node: PageNode, isWanted: (inner: PageNode) => boolean): PageNode[] {
  return node.children.flatMap((child) => {
    if (isWanted(child)) return [child];
    return isText(child) || TABLE_ROLES.has(child.role) ? [] : nearestInside(child, isWanted);
  });
}

/** A grid may draw its rows in any order, and a row in several parts. */
function cellsByRow(table: PageNode): PageNode[][] {
  const rows = nearestInside(table, ({ role }) => role === 'row');
  const cellsOf = (row: PageNode): PageNode[] =>
    nearestInside(row, ({ role }) => CELL_ROLES.has(role));
  if (!rows.every(({ cell }) => cell?.row)) return rows.map(cellsOf);
  const byNumber = new Map<number, PageNode[]>();
  for (const row of rows)
    byNumber.set(Number(row.cell?.row), [
      ...(byNumber.get(Number(row.cell?.row)) ?? []),
      ...cellsOf(row),
    ]);
  return [...byNumber].sort(([a], [b]) => a - b).map(([, cells]) => cells);
}

/** Puts each cell in its column. Every row gets the same length, and a place that a neighbour spans is undefined. */
export function laidOut<Cell>(
  cellRows: Cell[][],
  placeOf: (cell: Cell) => CellPlace | undefined,
): (Cell | undefined)[][] {
  const rows = cellRows.map((): Cell[] => []);
  /** For each column, the first row that no cell from above reaches into. */
  const freeFrom: number[] = [];
  for (const [rowIndex, cells] of cellRows.entries()) {
    let column = 0;
    for (const cell of cells) {
      const { column: declared, rowSpan = 1, columnSpan = 1 } = placeOf(cell) ?? {};
      while (freeFrom[column] > rowIndex) column += 1;
      if (declared) column = Math.min(declared, MAX_SPAN) - 1;
      rows[rowIndex][column] = cell;
      for (const end = column + Math.min(columnSpan, MAX_SPAN); column < end; column++)
        freeFrom[column] = rowIndex + rowSpan;
    }
  }
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  return rows.map((row) => Array.from({ length: width }, (_, column) => row[column]));
}

export function gridOf(table: PageNode): Grid {
  const cellRows = cellsByRow(table).filter((cells) => cells.length);
  return {
    rows: laidOut(cellRows, ({ cell }) => cell),
    hasHeader: cellRows[0]?.some(({ role }) => role === 'columnheader') ?? false,
  };
}
