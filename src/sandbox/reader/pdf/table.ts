/** Builds a table from lines. Anything that does not fit the columns sets `doubt`. */
import { median } from 'es-toolkit';
import { isAmount, isBrokenFigure, mayBeHeading, needsSpace, UNREADABLE } from './characters';
import { covers, type Line, middleOf, type Phrase, type Span } from './geometry';
import { columnsAt, columnsOf, spanOf, strayFirstHeading } from './table-columns';
import { hasRuleAbove, rowsOf } from './table-rows';
import { isMuchLarger } from './watermarks';

export interface Table {
  headings?: string[];
  rows: string[][];
  doubt?: string;
  /** The lines from which the columns were derived. */
  head: Line[];
  body: Line[];
}

function phrasesIn(lines: Line[]): Phrase[] {
  return lines.flatMap(({ phrases }) => phrases);
}

export function mayBeHeadings(lines: Line[]): boolean {
  const phrases = phrasesIn(lines);
  return phrases.length > 1 && phrases.every(({ text, isValue }) => !isValue && mayBeHeading(text));
}

/** Joins the lines of a wrapped cell, with no space inside a number, a code or CJK text. */
export function joinWrapped(upper: string, lower: string): string {
  if (!upper || !lower || isBrokenFigure(upper, lower)) return upper + lower;
  const splitsWord = /\S-$/.test(upper) || (/\d{7}$/.test(upper) && /^\d+$/.test(lower));
  return upper + (needsSpace(upper, lower) && !splitsWord ? ' ' : '') + lower;
}

class Grid {
  doubt?: string;

  constructor(readonly columns: Span[]) {}

  /** A heading that spans several columns is added to each of them. */
  headingsOf(rows: Line[][]): string[] {
    const levels = rows.map((lines) => {
      const cells = this.columns.map(() => '');
      for (const line of lines) {
        const placed = line.phrases.flatMap((phrase) =>
          columnsAt(this.columns, spanOf(phrase, line)).map((column) => ({
            column,
            text: phrase.text,
          })),
        );
        for (const [index, { column, text }] of placed.entries()) {
          // A single character is allowed, since short Chinese headings are often spaced out.
          if (column === placed[index - 1]?.column && text.length > 1)
            this.reportSharedColumn(text);
          cells[column] = joinWrapped(cells[column], text);
        }
      }
      return cells;
    });
    const headings = this.columns.map((_, column) =>
      levels
        .map((cells) => cells[column])
        .join(' ')
        .trim(),
    );
    if (headings.slice(1).includes('')) this.doubt ??= 'a column has no heading';
    if (new Set(headings).size < headings.length)
      this.doubt ??= 'two columns have the same heading';
    return headings;
  }

  cellsOf(lines: Line[]): string[] {
    const cells = this.columns.map(() => '');
    for (const line of lines) {
      let lastColumn = -1;
      for (const phrase of line.phrases) {
        const [column, ...others] = columnsAt(this.columns, spanOf(phrase, line));
        this.check(phrase, line, others.length > 0);
        if (column === lastColumn) this.reportSharedColumn(phrase.text);
        cells[column] = joinWrapped(cells[column], phrase.text);
        lastColumn = column;
      }
    }
    return cells;
  }

  /** Flags oversized text, which may be a watermark that happens to lie in an empty cell. */
  checkSizes(lines: Line[]): void {
    const phrases = phrasesIn(lines);
    const usual = median(phrases.map(({ size }) => size));
    const large = phrases.find(({ size }) => isMuchLarger(size, usual));
    if (large) this.doubt ??= `"${large.text}" may be a watermark`;
  }

  private reportSharedColumn(text: string): void {
    this.doubt ??= `"${text}" shares its column with another text`;
  }

  private check(phrase: Phrase, line: Line, spansColumns: boolean): void {
    const isRuled = line.borders.length > 2;
    // A label such as "Total" may span the columns that its row leaves empty.
    const isLabel =
      phrase === line.phrases[0] &&
      !isAmount(phrase.text) &&
      (line.phrases.length === 1 || isRuled || !/\d/.test(phrase.text));
    if (spansColumns && !isLabel) this.doubt ??= `"${phrase.text}" lies across two columns`;
    const isUnderRule = line.rulesAbove.some((rule) => covers(rule, middleOf(phrase)));
    if (isRuled && hasRuleAbove(line) && !isUnderRule)
      this.doubt ??= `"${phrase.text}" is in a cell of several rows`;
    if (phrase.text.includes(UNREADABLE)) this.doubt ??= 'some of its text cannot be read';
  }
}

/** 0, 1, or 2 if the first row has headings that span groups of columns. */
function headingRowCount(rows: Line[][]): number {
  if (rows.length < 2 || !mayBeHeadings(rows[0])) return 0;
  if (rows.length < 3 || !mayBeHeadings(rows[1])) return 1;
  const columns = columnsOf([], rows.flat());
  const hasGroups = rows[0].some((line) =>
    line.phrases.some((phrase) => columnsAt(columns, spanOf(phrase, line)).length > 1),
  );
  return hasGroups ? 2 : 1;
}

export function tableOf(lines: Line[]): Table {
  const rows = rowsOf(lines);
  const bodyRows = rows.splice(headingRowCount(rows));
  const [head, body] = [rows.flat(), bodyRows.flat()];
  const grid = new Grid(columnsOf(head, body));
  const headings = head.length ? grid.headingsOf(rows) : undefined;
  const cells = bodyRows.map((row) => grid.cellsOf(row));
  grid.checkSizes(body);
  const stray = strayFirstHeading(head, body, grid.columns);
  if (stray) grid.doubt ??= `"${stray.text}" may head the first column, or an empty one beside it`;
  return { headings, rows: cells, doubt: grid.doubt, head, body };
}

/** Parses the lines as more rows of an earlier table. Undefined unless they fit its columns. */
export function continuationOf(earlier: Table, lines: Line[]): Table | undefined {
  const grid = new Grid(columnsOf(earlier.head, [...earlier.body, ...lines]));
  const rows = rowsOf(lines).map((row) => grid.cellsOf(row));
  grid.checkSizes(lines);
  const fits = !grid.doubt && grid.columns.length === earlier.rows[0].length;
  return fits ? { ...earlier, rows } : undefined;
}
