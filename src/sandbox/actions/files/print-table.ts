/** Prints a file's rows as CSV or Markdown. */
import { chunk } from 'es-toolkit';
import { type Mask, maskValues } from '../../../shared/secrets/mask';
import { text, type Wording } from '../../../shared/text/text';
import { csvOf, readsAsFormula } from '../../snapshot/csv';
import { markdownTableOf } from '../../snapshot/markdown';
import { columnName, listOf } from './cell-names';

/** A file's content, as `read` prints or saves it. */
export interface Printout {
  /** Already masked. */
  content: string;
  extension: 'csv' | 'md' | 'txt';
  /** Excludes the heading row. */
  rowCount?: number;
  notes: Wording[];
}

/** Formatting a Markdown table takes more than linear time, so rows are formatted in batches. */
const MARKDOWN_BATCH = 500;

/** Mask before escaping, since an escaped secret would no longer match. */
function masked(rows: string[][], mask: Mask): string[][] {
  return chunk(maskValues(rows.flat(), mask), rows[0].length);
}

/** The first row contains the headings. */
export function markdownTable(rows: string[][], mask: Mask): string {
  const [headings, ...body] = masked(rows, mask);
  const batches = chunk(body, MARKDOWN_BATCH).map((batch) =>
    markdownTableOf([headings, ...batch])
      .split('\n')
      .slice(2)
      .join('\n'),
  );
  return [markdownTableOf([headings]), ...batches].join('\n');
}

export function csvPrintout(rows: string[][], hasHeadings: boolean, mask: Mask): Printout {
  const cells = masked(rows, mask);
  const guarded = cells.flatMap((row, index) =>
    row.flatMap((cell, column) => (readsAsFormula(cell) ? [columnName(column) + (index + 1)] : [])),
  );
  const note = text`A spreadsheet would run these cells as formulas, so each has a ' in front that is not in the file: ${listOf(guarded, (name) => text`${name}`)}.`;
  return {
    content: csvOf(cells),
    extension: 'csv',
    rowCount: rows.length - (hasHeadings ? 1 : 0),
    notes: guarded.length ? [note] : [],
  };
}
