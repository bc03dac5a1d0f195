import { type Cell, dateToSerial, readXlsx } from 'hucre';
import { AgentError } from '../../../shared/text/errors';
import { joined, quoted, text } from '../../../shared/text/text';
import type { CellRange, Sheet } from '../../session/reader-protocol';
import { cellText } from './cell-text';
import { sheetOf } from './sheet';
import { unpack } from './unpack';

/** Lists the sheets without parsing them. */
async function tabsOf(zip: Uint8Array): Promise<Sheet['otherSheets']> {
  const tabs: Sheet['otherSheets'] = [];
  await readXlsx(zip, {
    sheets({ name, hidden, veryHidden }) {
      tabs.push({ name, isHidden: Boolean(hidden || veryHidden) });
      return false;
    },
  });
  return tabs;
}

/** A name takes priority over a number, since a sheet may be named "2". */
function chooseSheet(tabs: Sheet['otherSheets'], wanted: string | undefined): number {
  if (wanted === undefined)
    return Math.max(
      tabs.findIndex(({ isHidden }) => !isHidden),
      0,
    );
  const loose = (name: string): string => name.normalize('NFKC').trim().toLowerCase();
  const tab =
    tabs.find(({ name }) => name === wanted) ??
    tabs.find(({ name }) => loose(name) === loose(wanted)) ??
    tabs[Number(loose(wanted)) - 1];
  if (tab) return tabs.indexOf(tab);
  const names = joined(
    tabs.map(({ name }) => quoted(name)),
    ', ',
  );
  throw new AgentError(text`It has no sheet ${quoted(wanted)}. Give --sheet one of: ${names}.`);
}

/** A date at day 0 counts as zero too. */
function isZero({ value }: Cell, startsIn1904: boolean): boolean {
  return value instanceof Date ? dateToSerial(value, startsIn1904) === 0 : !value;
}

/** Reads the sheet that `wanted` names from an .xlsx, or else the first visible one. */
export async function workbookSheet(bytes: Uint8Array, wanted?: string): Promise<Sheet> {
  const { zip, requestsRecalculation } = unpack(bytes);
  const tabs = await tabsOf(zip);
  const chosen = tabs[chooseSheet(tabs, wanted)];
  const workbook = await readXlsx(zip, { readStyles: true, sheets: [chosen.name] });
  const { rows, cells, rowDefs, columns, merges = [] } = workbook.sheets[0];
  const startsIn1904 = workbook.dateSystem === '1904';
  // A writer that cannot calculate may store 0 for every formula and request a recalculation.
  const formulas = [...(cells?.values() ?? [])].filter(({ formula }) => formula !== undefined);
  const storesNoResults =
    requestsRecalculation && formulas.every((cell) => isZero(cell, startsIn1904));

  const firstCells = new Map(
    formulas
      .filter(({ formula, formulaRef }) => formula && formulaRef)
      .map(({ formulaSharedIndex, formulaRef }) => [formulaSharedIndex, formulaRef?.split(':')[0]]),
  );

  const uncalculated: CellRange[] = [];
  const textAt = (row: number, column: number): string => {
    const value = rows[row][column];
    const cell = cells?.get(`${row},${column}`);
    if (cell?.formula === undefined || (value !== null && !storesNoResults))
      return cellText(value, cell?.style?.numFmt, startsIn1904);
    const line = row + 1;
    uncalculated.push({ firstLine: line, lastLine: line, firstColumn: column, lastColumn: column });
    // A shared (filled-down) formula is stored only in its first cell.
    return `=${cell.formula || `[filled from ${firstCells.get(cell.formulaSharedIndex)}]`}`;
  };
  const sheet = sheetOf(
    rows.map((values, row) => ({
      line: row + 1,
      cells: values.map((_, column) => textAt(row, column)),
    })),
  );
  const usedColumns = [...(sheet.rows[0]?.cells.keys() ?? [])];
  return {
    ...sheet,
    ...chosen,
    otherSheets: tabs.filter((tab) => tab !== chosen),
    hiddenLines: sheet.rows
      .map(({ line }) => line)
      .filter((line) => rowDefs?.get(line - 1)?.hidden),
    hiddenColumns: usedColumns.filter((column) => columns?.[column]?.hidden),
    merged: merges.map(({ startRow, endRow, startCol, endCol }) => ({
      firstLine: startRow + 1,
      lastLine: endRow + 1,
      firstColumn: startCol,
      lastColumn: endCol,
    })),
    uncalculated,
  };
}
