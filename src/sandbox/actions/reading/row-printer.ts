import { chunk, groupBy, partition } from 'es-toolkit';
import { type Mask, maskValues } from '../../../shared/secrets/mask';
import { own, Wording } from '../../../shared/text/text';
import type { DrawnRow, RowSetFacts } from '../../in-page/protocol/rows';
import { csvOf, readsAsFormula } from '../../snapshot/csv';
import { columnName } from '../files/cell-names';
import { laidOut } from '../../in-page/protocol/grid';
import { Look } from '../../snapshot/look';
import { markdownOf, markdownTableOf } from '../../snapshot/markdown';
import { treeOf } from '../../snapshot/tree';

/** Turns rows into CSV or Markdown, a batch at a time and under one heading. */

const MAX_CELLS_NAMED = 5;

export class RowPrinter {
  private hasStarted = false;
  private width = 0;
  private lineCount = 0;
  /** The cells that were escaped as formulas, as spreadsheet addresses such as B2. */
  private escapedCells: string[] = [];

  constructor(
    private readonly kind: RowSetFacts['kind'],
    private readonly form: { isCsv: boolean; showsLinks?: boolean },
    private readonly mask: Mask,
  ) {}

  /** The rows as masked text. The heading is printed only with the first batch. */
  textOf(heading: DrawnRow[], rows: DrawnRow[]): string {
    const isFirst = !this.hasStarted;
    this.hasStarted = true;
    if (this.kind === 'code')
      return maskValues(
        rows.map(({ cells }) => `${cells[0].text}\n`),
        this.mask,
      )
        .join('')
        .slice(0, -1);
    if (this.kind === 'list') return rows.map((row) => this.itemText(row)).join('\n');
    const cells = this.cellsOf(isFirst ? [...heading, ...rows] : rows);
    if (this.form.isCsv) return this.csvText(cells);
    const table = markdownTableOf(
      isFirst && heading.length ? cells : [Array(this.width).fill(''), ...cells],
    );
    return isFirst ? table : table.split('\n').slice(2).join('\n');
  }

  /** A note on the cells that were escaped since the last call. */
  takeNotes(): Wording[] {
    const cells = this.escapedCells;
    this.escapedCells = [];
    const more =
      cells.length > MAX_CELLS_NAMED ? ` and ${cells.length - MAX_CELLS_NAMED} more` : '';
    const names = cells.slice(0, MAX_CELLS_NAMED).join(', ') + more;
    return cells.length
      ? [
          own(
            `A spreadsheet would run these cells as formulas, so each has a ' in front that is not on the page: ${names}.`,
          ),
        ]
      : [];
  }

  private itemText({ nodes = [] }: DrawnRow): string {
    const look = new Look(treeOf({ document: '', nodes }).roots, [], this.mask);
    const markdown = markdownOf(
      look.shownNodes.filter(({ parent }) => !parent),
      this.form,
    );
    return `- ${markdown.replace(/\n+/g, '\n  ')}`;
  }

  private cellsOf(rows: DrawnRow[]): string[][] {
    const grid = laidOut(
      rows.map(({ cells }) => cells),
      (cell) => cell,
    );
    this.width = Math.max(this.width, grid[0]?.length ?? 0);
    const texts = grid.flatMap((row) =>
      Array.from({ length: this.width }, (_, column) => row[column]?.text ?? ''),
    );
    return chunk(maskValues(texts, this.mask), this.width || 1);
  }

  private csvText(rows: string[][]): string {
    for (const row of rows) {
      this.lineCount += 1;
      for (const [column, cell] of row.entries())
        if (readsAsFormula(cell)) this.escapedCells.push(columnName(column) + this.lineCount);
    }
    return csvOf(rows);
  }
}

/**
 * Splits rows into head, body and foot. Drops a copy of the headings at the bottom, which would
 * look like data.
 */
export function sectionsOf(rows: DrawnRow[]): Record<DrawnRow['section'], DrawnRow[]> {
  const { head = [], body = [], foot = [] } = groupBy(rows, ({ section }) => section);
  const repeats = (row: DrawnRow, { cells }: DrawnRow): boolean => {
    if (cells.length !== row.cells.length) return false;
    const pairs = cells.map(({ text }, column) => ({
      heading: text,
      copy: row.cells[column].text,
    }));
    const [equal, unequal] = partition(pairs, ({ heading, copy }) => heading === copy);
    const wordCount = equal.filter(({ heading }) => heading).length;
    // In the header, an icon is read as its tooltip and a "select all" checkbox as empty, so the
    // copy may differ there.
    const icons = unequal.filter(({ copy }) => !copy);
    const boxes = unequal.filter(({ heading, copy }) => !heading && /^(true|false)$/.test(copy));
    return wordCount > icons.length && icons.length + boxes.length === unequal.length;
  };
  const isData = (row: DrawnRow): boolean => !head.some((heading) => repeats(row, heading));
  // A grid may hide its own headings, and draw a copy over them.
  const shownHead = head.filter(({ cells }) => cells.some(({ text }) => text));
  return {
    head: shownHead.length ? shownHead : head,
    body: body.filter((row, index) => index < body.length - 1 || isData(row)),
    foot: foot.filter(isData),
  };
}
