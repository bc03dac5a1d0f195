/** Reads a CSV or a workbook for a command that enters its rows. Refuses ambiguous files. */
import { AgentError } from '../../../shared/text/errors';
import { quoted, text, type Wording } from '../../../shared/text/text';
import { fileToRead } from '../../session/bare-names';
import type { Sheet, SheetRow } from '../../session/reader-protocol';
import type { Call } from '../call';
import { columnName, listOf, rangeName } from './cell-names';
import { headingIndexOf } from './headings';
import { sheetsNote } from './print-sheet';
import { readFile } from './read-file';

export interface FileRows {
  /** Non-empty and unique. */
  headings: string[];
  /** At least one row, with one cell for each heading. */
  rows: SheetRow[];
  /** Notes on what was left out, for the command's result. */
  notes: Wording[];
}

interface RowOptions {
  /** A sheet's name, or its number from 1. Defaults to the first visible sheet. */
  sheet?: string;
  /** Whether the caller expects this column. Used to tell the heading row from titles above it. */
  isKnownHeading?(heading: string): boolean;
}

const TOTAL = /^((grand |sub-?)?totals?|sum|[合总小共]\s*计|[合總小]\s*計)\s*[:：]?$/i;

/** A reason why entering the rows below the headings could go wrong, if there is one. */
function problemIn(sheet: Sheet, headingLine: number): Wording | undefined {
  const hidden = sheet.hiddenLines.filter((line) => line > headingLine);
  if (hidden.length)
    return text`These rows are hidden: ${listOf(hidden, (line) => text`${line}`)}. Show them or delete them.`;
  const merged = sheet.merged.filter(({ lastLine }) => lastLine > headingLine);
  if (merged.length)
    return text`These cells are merged: ${listOf(merged, rangeName)}. Give each cell its own value, below one row of headings.`;
  const formulas = sheet.uncalculated.filter(({ lastLine }) => lastLine >= headingLine);
  if (formulas.length)
    return text`These formulas have no stored result: ${listOf(formulas, rangeName)}. Open the file in a spreadsheet program and save it, or write the values.`;
  const last = sheet.rows[sheet.rows.length - 1];
  if (TOTAL.test(last.cells.find(Boolean) ?? ''))
    return text`Line ${last.line} is a total, which would be entered as a row. Delete it.`;
  return undefined;
}

function notesOn(sheet: Sheet, title: SheetRow[]): Wording[] {
  const notes = sheetsNote(sheet);
  if (title.length)
    notes.push(
      text`These lines are above the headings, and were left out: ${listOf(title, ({ line }) => text`${line}`)}.`,
    );
  if (sheet.hiddenColumns.length)
    notes.push(
      text`These columns are hidden, and were left out: ${listOf(sheet.hiddenColumns, (column) => text`${columnName(column)}`)}.`,
    );
  return notes;
}

export function rowsOfSheet(sheet: Sheet, path: string, options: RowOptions = {}): FileRows {
  const failure = (cause: Wording): AgentError =>
    new AgentError(text`The rows of ${path} cannot be used. ${cause}`, ...sheetsNote(sheet));
  const headingIndex = headingIndexOf(sheet.rows, options.isKnownHeading);
  const head = sheet.rows[headingIndex];
  const body = sheet.rows.slice(headingIndex + 1);
  if (!head || !body.length) throw failure(text`It needs a row of headings, and rows below it.`);
  const problem = problemIn(sheet, head.line);
  if (problem) throw failure(problem);

  const columns: number[] = [];
  for (const [column, heading] of head.cells.entries()) {
    if (sheet.hiddenColumns.includes(column)) continue;
    const stray = !heading && body.find(({ cells }) => cells[column]);
    if (stray)
      throw failure(
        text`Line ${stray.line} has ${quoted(stray.cells[column], { maxChars: 40 })} in column ${columnName(column)}, which has no heading on line ${head.line}. Add the heading. In a CSV, put quotes around a value that holds the separator.`,
      );
    if (columns.some((other) => head.cells[other] === heading))
      throw failure(text`Line ${head.line} has the heading ${quoted(heading)} twice. Rename one.`);
    if (heading) columns.push(column);
  }
  const pick = ({ cells }: SheetRow): string[] => columns.map((column) => cells[column]);
  return {
    headings: pick(head),
    rows: body.map((row) => ({ line: row.line, cells: pick(row) })),
    notes: notesOn(sheet, sheet.rows.slice(0, headingIndex)),
  };
}

/** `name` is the path as the agent typed it. */
export async function rowsOfFile(
  call: Pick<Call, 'deployment' | 'caller' | 'cwd'>,
  name: string,
  options: RowOptions = {},
): Promise<FileRows> {
  const { path, content } = await readFile(call, fileToRead(call, name), { sheet: options.sheet });
  if (content.kind === 'sheet') return rowsOfSheet(content.sheet, path, options);
  throw new AgentError(
    text`${path} is a PDF. Save its table with \`playwright-cli read <file> --csv --save=rows.csv\`, check it, and give that file.`,
  );
}
