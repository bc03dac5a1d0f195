/** Lays out table cells in rows and columns. Shared by the page side and the daemon. */
import type { CellPlace } from './reading';

/** HTML's own limit. */
const MAX_SPAN = 1_000;

/**
 * Puts each cell in its column, and pads all rows to the same length. A position that a merged cell
 * spans is undefined, or with `repeatsMerged`, repeats that cell.
 */
export function laidOut<Cell>(
  cellRows: Cell[][],
  placeOf: (cell: Cell) => CellPlace | undefined,
  { repeatsMerged = false } = {},
): (Cell | undefined)[][] {
  const rows = cellRows.map((): Cell[] => []);
  /** For each column, the first row that is not covered by a row span from above. */
  const freeFrom: number[] = [];
  for (const [rowIndex, cells] of cellRows.entries()) {
    let column = 0;
    for (const cell of cells) {
      const { column: declared, rowSpan = 1, columnSpan = 1 } = placeOf(cell) ?? {};
      while (freeFrom[column] > rowIndex) column += 1;
      if (declared) column = Math.min(declared, MAX_SPAN) - 1;
      rows[rowIndex][column] = cell;
      for (const end = column + Math.min(columnSpan, MAX_SPAN); column < end; column++) {
        freeFrom[column] = rowIndex + rowSpan;
        if (repeatsMerged)
          for (const row of rows.slice(rowIndex, rowIndex + rowSpan)) row[column] = cell;
      }
    }
  }
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  return rows.map((row) => Array.from({ length: width }, (_, column) => row[column]));
}
