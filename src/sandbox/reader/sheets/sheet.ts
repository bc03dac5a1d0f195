import type { Sheet, SheetRow } from '../../session/reader-protocol';
import { assertWithinLimits } from './limits';

/** Trims the cells, drops empty rows, and pads the rest to the same length. */
export function sheetOf(rawRows: SheetRow[], details: Partial<Sheet> = {}): Sheet {
  let width = 0;
  const filled: SheetRow[] = [];
  for (const row of rawRows) {
    const cells = Array.from(row.cells, (cell) => cell?.trim() ?? '');
    while (cells.at(-1) === '') cells.pop();
    if (!cells.length) continue;
    width = Math.max(width, cells.length);
    filled.push({ line: row.line, cells });
    assertWithinLimits(filled.length, width);
  }
  for (const { cells } of filled) while (cells.length < width) cells.push('');
  return {
    otherSheets: [],
    hiddenLines: [],
    hiddenColumns: [],
    merged: [],
    uncalculated: [],
    ...details,
    rows: filled,
  };
}

/** Unwraps `="00123"`, which exports write to stop Excel from dropping leading zeros. */
export function withoutTextFormula(cell: string): string {
  return cell.replace(/^="([^"]*)"$/, '$1');
}
