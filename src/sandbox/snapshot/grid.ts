/** A table or an ARIA grid as rows of cells. */
import { laidOut } from '../in-page/protocol/grid';
import { CELL_ROLES, TABLE_ROLES } from '../in-page/protocol/roles';
import { isText, type PageNode } from './tree';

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

export function gridOf(table: PageNode): Grid {
  const cellRows = cellsByRow(table).filter((cells) => cells.length);
  return {
    rows: laidOut(cellRows, ({ cell }) => cell),
    hasHeader: cellRows[0]?.some(({ role }) => role === 'columnheader') ?? false,
  };
}
