import type { Mask } from '../../../shared/secrets/mask';
import { AgentError } from '../../../shared/text/errors';
import { joined, own, quoted, text, type Wording } from '../../../shared/text/text';
import type { Sheet, SheetRow } from '../../session/reader-protocol';
import { columnName, listOf, rangeName } from './cell-names';
import { headingIndexOf } from './headings';
import { csvPrintout, markdownTable, type Printout } from './print-table';

function sheetName({ name = '', isHidden }: Pick<Sheet, 'name' | 'isHidden'>): Wording {
  return text`${quoted(name)}${own(isHidden ? ' (hidden)' : '')}`;
}

export function sheetsNote(sheet: Sheet): Wording[] {
  if (!sheet.otherSheets.length) return [];
  const others = joined(sheet.otherSheets.map(sheetName), ', ');
  return [text`This is the sheet ${sheetName(sheet)}. The others, for --sheet=<name>: ${others}.`];
}

/** The output has no row numbers or column letters, so each note also quotes a cell's text. */
function cellNotes(sheet: Sheet, head: SheetRow): Wording[] {
  const { rows, hiddenLines, hiddenColumns, merged, uncalculated } = sheet;
  const sample = (cell = ''): Wording => quoted(cell, { maxChars: 30 });
  const rowName = (line: number): Wording =>
    text`${line} (${sample(rows.find((row) => row.line === line)?.cells.find(Boolean))})`;
  const namedColumn = (column: number): Wording =>
    text`${columnName(column)} (${sample(head.cells[column])})`;
  const notes: Wording[] = [];
  if (hiddenLines.length)
    notes.push(
      text`These rows are hidden in the file, and included here: ${listOf(hiddenLines, rowName)}.`,
    );
  if (hiddenColumns.length)
    notes.push(
      text`These columns are hidden in the file, and included here: ${listOf(hiddenColumns, namedColumn)}.`,
    );
  if (merged.length)
    notes.push(
      text`These cells are merged, and only the first of each has the value: ${listOf(merged, rangeName)}.`,
    );
  if (uncalculated.length)
    notes.push(
      text`The file stores no result for these formulas, so the formula is shown: ${listOf(uncalculated, rangeName)}.`,
    );
  return notes;
}

export function printSheet(sheet: Sheet, isCsv: boolean, mask: Mask): Printout {
  if (!sheet.rows.length) throw new AgentError(text`The sheet is empty.`, ...sheetsNote(sheet));
  const headingIndex = headingIndexOf(sheet.rows);
  const title = sheet.rows
    .slice(0, headingIndex)
    .map(({ cells }) => cells.filter(Boolean).join('  '));
  const table = sheet.rows.slice(headingIndex);
  // A table need not start in column A.
  const margin = table[0].cells.findIndex((_, column) => table.some(({ cells }) => cells[column]));
  const rows = table.map(({ cells }) => cells.slice(margin));
  const notes = [...sheetsNote(sheet), ...cellNotes(sheet, table[0])];
  if (!isCsv) {
    const content = [...title.map((line) => mask(line)), markdownTable(rows, mask)].join('\n\n');
    return { content, extension: 'md', rowCount: rows.length - 1, notes };
  }
  if (title.length)
    notes.push(
      text`Left out, above the headings: ${joined(
        title.map((line) => quoted(line)),
        ', ',
      )}.`,
    );
  const printout = csvPrintout(rows, true, mask);
  return { ...printout, notes: [...notes, ...printout.notes] };
}
