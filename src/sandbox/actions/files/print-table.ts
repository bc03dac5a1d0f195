/** Rows of a file as CSV or Markdown. */
import { chunk } from 'es-toolkit';
import { type Mask, maskValues } from '../../../shared/secrets/mask';
import { text, type Wording } from '../../../shared/text/text';
import { csvOf, readsAsFormula } from '../../snapshot/csv';
import { markdownTableOf } from '../../snapshot/markdown';
import { columnName, listOf } from './cell-names';

/** What `read` prints or saves of a file. */
export interface Printout {
  /** It has been masked. */
  content: string;
  extension: 'csv' | 'md' | 'txt';
  /** Without the headings. */
  rowCount?: number;
  notes: Wording[];
}

/** The time to write a Markdown table grows faster than its rows, so it is written in batches. */
const MARKDOWN_BATCH = 500;

/** Before any escaping, which would hide a secret from the mask. */
function masked(rows: string[][], mask: Mask): string[][] {
  return chunk(maskValues(rows.flat(), mask), rows[0].length);
}

/** The first row is the headings. */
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
