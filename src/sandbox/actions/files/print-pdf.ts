import type { Mask } from '../../../shared/secrets/mask';
import { AgentError } from '../../../shared/text/errors';
import { lines, own, quoted, text, word, type Wording } from '../../../shared/text/text';
import type { Pdf, PdfPage, PdfTable } from '../../session/reader-protocol';
import { listOf } from './cell-names';
import { csvPrintout, markdownTable, type Printout } from './print-table';

const MAX_TABLES_LISTED = 20;

function pageNotes({ pages }: Pdf, path: string): Wording[] {
  const noteOn = (test: (page: PdfPage) => boolean, fault: Wording): Wording[] => {
    const numbers = pages.flatMap((page, index) => (test(page) ? [index + 1] : []));
    if (!numbers.length) return [];
    return [
      text`These pages ${fault}: ${listOf(numbers, (number) => text`${number}`)}. To hand the file over, run: playwright-cli share ${word(path)}`,
    ];
  };
  return [
    ...noteOn(
      (page) => !page.blocks.length && !page.hasUnreadableText,
      text`have no text, and may be scans`,
    ),
    ...noteOn(
      (page) => page.hasUnreadableText,
      text`have text that cannot be read, since its font does not name its characters`,
    ),
  ];
}

function pageText({ blocks, comments }: PdfPage, mask: Mask): string {
  const parts = blocks.map((block) =>
    typeof block === 'string' ? mask(block) : `\n${markdownTable(block, mask)}\n`,
  );
  const listed = comments.map((comment) => `[comment] ${mask(comment)}`);
  return [...parts, ...listed].join('\n').replace(/^\n|\n$/g, '');
}

export function printPdf(pdf: Pdf, path: string, mask: Mask): Printout {
  const { length } = pdf.pages;
  const pages = pdf.pages.map(
    (page, index) =>
      (length > 1 ? `[page ${index + 1} of ${length}]\n` : '') + pageText(page, mask),
  );
  return { content: pages.join('\n\n'), extension: 'txt', notes: pageNotes(pdf, path) };
}

function tableList(tables: PdfTable[]): Wording {
  const items = tables
    .slice(0, MAX_TABLES_LISTED)
    .map(({ rows, hasHeadings, firstPage, lastPage }, index) => {
      const pages =
        firstPage === lastPage ? text`page ${firstPage}` : text`pages ${firstPage} to ${lastPage}`;
      const count = rows.length - Number(hasHeadings);
      const start = quoted(rows[0].join(' | '), { maxChars: 80 });
      return text`  --table=${index + 1}: ${pages}, ${count} ${own(count === 1 ? 'row' : 'rows')}, ${start}`;
    });
  return lines(items);
}

function chooseTable({ tables }: Pdf, number: number | undefined): PdfTable {
  const major = tables.filter(({ isMajor }) => isMajor);
  const likely = major.length ? major : tables;
  if (number === undefined && likely.length === 1) return likely[0];
  const chosen = number === undefined ? undefined : tables[number - 1];
  if (chosen) return chosen;
  const count = tables.length === 1 ? text`is 1 table` : text`are ${tables.length} tables`;
  throw new AgentError(text`There ${count} in the file. Add one of:`, tableList(tables));
}

export function printPdfTable(
  pdf: Pdf,
  path: string,
  number: number | undefined,
  mask: Mask,
): Printout {
  const notes = pageNotes(pdf, path);
  const readAsText = text`For its text as it is laid out, run: playwright-cli read ${word(path)}`;
  if (!pdf.tables.length)
    throw new AgentError(text`There is no table in ${path}.`, lines([...notes, readAsText]));
  const table = chooseTable(pdf, number);
  if (table.doubt)
    throw new AgentError(
      text`The table's cells are in doubt, so there is no CSV: ${table.doubt}.`,
      readAsText,
    );
  if (pdf.tables.length > 1)
    notes.push(
      text`This is table ${pdf.tables.indexOf(table) + 1} of ${pdf.tables.length}:\n${tableList(pdf.tables)}`,
    );
  if (table.looseRows.length)
    notes.push(
      text`These rows have no figure, and may belong to the row above or below: ${listOf(table.looseRows, (index) => text`${index + 1}`)}.`,
    );
  if (table.linesLeftOut.length)
    notes.push(
      text`These lines do not fit the table's columns, and were left out: ${listOf(table.linesLeftOut, (line) => quoted(line, { maxChars: 80 }))}.`,
    );
  const printout = csvPrintout(table.rows, table.hasHeadings, mask);
  return { ...printout, notes: [...notes, ...printout.notes] };
}
