/** Assigns cells to columns in grids that virtualize columns or merge cells. */

import { compact, uniq } from 'es-toolkit';
import type { DrawnCell, DrawnRow, DrawnRows } from '../../in-page/protocol/rows';
import { laidOut } from '../../in-page/protocol/grid';
import { SAME_PLACE_PX } from './proof/overlap';

/** Sorts the cells of a column that is frozen at the far edge after all others. */
const FAR_END = 1e9;

/** Merges views of the same rows, taken at successive horizontal scroll positions. */
export function withAllColumns(views: DrawnRows[]): DrawnRow[] {
  const [{ rows, view }] = views;
  const isSameRow = (one: DrawnRow, other: DrawnRow): boolean =>
    one.section === other.section &&
    (one.index ? one.index === other.index : Math.abs(one.top - other.top) < SAME_PLACE_PX);
  return rows.map((row) => {
    const placed: { place: number; cell: DrawnCell }[] = [];
    for (const { rows: others, position } of views) {
      for (const cell of others.find((other) => isSameRow(row, other))?.cells ?? []) {
        const start = cell.start ?? 0;
        const frozen = placed.find(
          (each) =>
            each.cell.id === cell.id && each.cell.start === start && each.cell.text === cell.text,
        );
        if (frozen && !cell.column && start > view.width / 2) frozen.place = FAR_END + start;
        const place = cell.column ? cell.column * 2 * SAME_PLACE_PX : position.start + start;
        const isKnown = placed.some((each) => Math.abs(each.place - place) < SAME_PLACE_PX);
        if (!isKnown && (cell.column || !frozen)) placed.push({ place, cell });
      }
    }
    return { ...row, cells: placed.sort((a, b) => a.place - b.place).map(({ cell }) => cell) };
  });
}

/** Gives each cell its column, so that rows below a merged cell can be printed apart from it. */
export function withMergedCellsPlaced(rows: DrawnRow[]): DrawnRow[] {
  if (!rows.some(({ cells }) => cells.some(({ rowSpan = 1 }) => rowSpan > 1))) return rows;
  const cellRows = rows.map(({ cells }) => cells);
  const grid = laidOut(cellRows, (cell) => cell);
  const filledGrid = laidOut(cellRows, (cell) => cell, { repeatsMerged: true });
  return rows.map((row, at) => ({
    ...row,
    cellsWithMerged: uniq(compact(filledGrid[at])),
    cells: grid[at].flatMap((cell, column) =>
      cell ? { ...cell, column: column + 1, rowSpan: 1 } : [],
    ),
  }));
}
