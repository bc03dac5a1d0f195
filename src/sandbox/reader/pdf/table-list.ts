/** Collects a document's tables, joining those that continue across pages. */
import { isEqual } from 'es-toolkit';
import type { PdfTable } from '../../session/reader-protocol';
import { isAmount } from './characters';
import type { Line } from './geometry';
import { plainText } from './layout';
import { continuationOf, joinWrapped, type Table, tableOf } from './table';
import { hasRuleAbove } from './table-rows';

/** Fewer rows of side-by-side words are more likely something else, such as a letterhead. */
const MIN_ROWS_WITHOUT_FIGURES = 3;

function hasAmounts({ rows }: Table): boolean {
  return rows.some((cells) => cells.some(isAmount));
}

/** An amount with a sign, separator or currency, unlike a page number. */
function isFormattedAmount(text: string): boolean {
  return isAmount(text) && /\D/.test(text);
}

function isMajor(table: Table): boolean {
  const { headings, rows, body } = table;
  const isRuled =
    body.filter((line) => line.borders.length > 2 || hasRuleAbove(line)).length >= rows.length;
  const hasShape = headings !== undefined || (rows.length > 1 && rows[0].length > 2);
  return hasShape && (hasAmounts(table) || isRuled);
}

function isTable(table: Table): boolean {
  const fullRows = table.rows.filter((cells) => cells.filter(Boolean).length > 1);
  const isNumberedList = table.rows.every(
    ([first, ...rest]) => rest.length === 1 && /^(\w{1,2}[.)、]|)$/.test(first),
  );
  if (isNumberedList) return false;
  if (isMajor(table)) return true;
  // Require mostly full rows, since justified prose has an occasional wide gap.
  const isMostlyFull = fullRows.length > table.rows.length * 0.6;
  return isMostlyFull && fullRows.length + (table.headings ? 1 : 0) >= MIN_ROWS_WITHOUT_FIGURES;
}

/** A first row of words counts as headings only if the body has amounts or another font. */
function hasOwnHeadings(table: Table): boolean {
  if (!table.headings) return false;
  const [heading, value] = [table.head, table.body].map((lines) => lines[0].phrases[0]);
  return hasAmounts(table) || heading.font !== value.font;
}

export class TableList {
  readonly tables: PdfTable[] = [];
  /** Tables that may still continue. A continuation must fit the columns of `model`. */
  private open: { joined: PdfTable; model: Table }[] = [];

  /** Adds the lines as a new table or a continuation. Undefined if they are not a table. */
  add(lines: Line[], page: number): Table | undefined {
    const own = tableOf(lines);
    this.open = this.open.filter(({ joined }) => joined.lastPage >= page - 1);
    for (const entry of [...this.open].reverse()) {
      const isNewPage = entry.joined.lastPage < page;
      // Repeated headings on the same page start a new table, such as another account's.
      const repeatsHeadings =
        isNewPage && own.headings && isEqual(own.headings, entry.model.headings);
      const isLatest = entry.joined === this.tables.at(-1);
      const mayContinue = isLatest && !hasOwnHeadings(own) && !entry.model.doubt;
      const part = repeatsHeadings ? own : mayContinue && this.continuation(entry.model, lines);
      if (!part) continue;
      if (repeatsHeadings) entry.model = own;
      this.append(entry.joined, part, page);
      return part;
    }
    if (!isTable(own)) {
      const withFigures = lines.filter(({ phrases }) =>
        phrases.some(({ text }) => isFormattedAmount(text)),
      );
      this.open.at(-1)?.joined.linesLeftOut.push(...withFigures.map((line) => plainText([line])));
      return undefined;
    }
    const joined: PdfTable = {
      rows: own.headings ? [own.headings] : [],
      hasHeadings: own.headings !== undefined,
      firstPage: page,
      lastPage: page,
      isMajor: isMajor(own),
      looseRows: [],
      linesLeftOut: [],
    };
    this.append(joined, own, page);
    this.tables.push(joined);
    this.open.push({ joined, model: own });
    return own;
  }

  /**
   * A page header or footer may fit the columns too, so also require a row like the table's own.
   */
  private continuation(model: Table, lines: Line[]): Table | undefined {
    const part = continuationOf(model, lines);
    if (!part) return undefined;
    const isLikeRow = (cells: string[]): boolean =>
      hasAmounts(model)
        ? cells.some(
            (cell, column) => isAmount(cell) && model.rows.some((row) => isAmount(row[column])),
          ) && lines[0].size === model.body[0].size
        : lines.length > 1 || cells.every(Boolean);
    return part.rows.some(isLikeRow) ? part : undefined;
  }

  private append(joined: PdfTable, part: Table, page: number): void {
    const expectsAmounts = hasAmounts(part);
    for (const [index, cells] of part.rows.entries()) {
      const lacksAmount = !cells.some(isAmount);
      const last = joined.rows.length - 1;
      const isRestOfRow = page > joined.lastPage && !index && !cells[0] && lacksAmount;
      if (isRestOfRow && joined.rows[last].some(isAmount)) {
        joined.rows[last] = joined.rows[last].map((cell, column) =>
          joinWrapped(cell, cells[column]),
        );
        continue;
      }
      const hasOneText = cells.filter(Boolean).length === 1;
      if (lacksAmount && (expectsAmounts || hasOneText)) joined.looseRows.push(joined.rows.length);
      joined.rows.push(cells);
    }
    joined.lastPage = page;
    if (part.doubt) joined.doubt ??= `on page ${page}, ${part.doubt}`;
  }
}
