/** A table as a person sees it: rows and columns, whatever its markup. */

import { oncePerBuild } from '../playwright/shadowing';
import { laidOut } from '../protocol/grid';
import { closest, isWithin } from './flat-tree';
import type { TextCell } from './frozen-columns';
import { boxOf, middleOfBox } from './geometry';
import { cellPlaceOf, TABLE } from './table-markup';
import { CELLS, cellsOfRow, outermostIn, partsOfTable, type TableParts } from './table-parts';
import { cellsAcross, hasMergedRows, rowsOfTable, type TableRow } from './table-rows';
import { wordsIn } from './text';

export type { TableRow };

const DATA_CELL = 'td, [role=cell], [role=gridcell]';
const HEADING_CELL =
  'thead th, thead td, tr:first-child > th:not([scope=row]), [role=columnheader]';
/** Headings come first, so the rest of a long table is not searched. */
const MAX_HEADING_CELLS = 500;

function cellsIn(row: TableRow): (TextCell & { element: Element })[] {
  // The text is needed only to match a frozen column with the copy beneath it.
  const textOf = (cell: Element): string => (row.elements.length > 1 ? wordsIn(cell) : '');
  return cellsAcross(row, (piece) =>
    cellsOfRow(piece)
      .filter((cell) => getComputedStyle(cell).display !== 'none')
      .map((element) => ({ element, text: textOf(element), ...cellPlaceOf(element) })),
  );
}

function gridOf(rows: TableRow[]): (Element | undefined)[][] {
  const grid = laidOut(rows.map(cellsIn), (cell) => cell, { repeatsMerged: true });
  return grid.map((cells) => cells.map((cell) => cell?.element));
}

/**
 * A snapshot of the table at the time of construction. Create a new one for each look at the page.
 */
export class Table implements TableParts {
  readonly parts: TableParts['parts'];
  readonly around: Element;
  /** The rendered rows, from top to bottom. */
  readonly rows: TableRow[];
  private mergedGrid?: Map<TableRow, (Element | undefined)[]>;

  /** `anchor` is any one of its parts. */
  constructor(readonly anchor: Element) {
    ({ parts: this.parts, around: this.around } = partsOfTable(anchor));
    this.rows = rowsOfTable(this);
  }

  /** For each column, the words of the headings above it, from the top one down. */
  headings(): string[][] {
    const grid = gridOf(this.rows.filter(({ section }) => section === 'head'));
    return (grid[0] ?? []).map((_, column) => {
      const cells = new Set(grid.flatMap((row) => row[column] ?? []));
      return [...cells].map(wordsIn).filter(Boolean);
    });
  }

  /** The row's cell in each column. A merged cell repeats in every position that it covers. */
  cellsOf(row: TableRow): (Element | undefined)[] {
    if (!this.mergedGrid) {
      const isMerged = hasMergedRows(this);
      const rows = this.rows.filter(({ section }) => isMerged || section === 'head');
      this.mergedGrid = new Map(gridOf(rows).map((cells, at) => [rows[at], cells]));
    }
    return this.mergedGrid.get(row) ?? gridOf([row])[0];
  }

  /** The row that an element is in. */
  rowOf(element: Element): TableRow | undefined {
    return this.rows.find(({ elements }) => elements.some((row) => isWithin(element, row)));
  }
}

/** The nearest table at or around an element. */
export function tableAround(element: Element): Table | undefined {
  const anchor = closest(element, TABLE);
  return anchor && new Table(anchor);
}

const headingCellsOf = oncePerBuild((table) =>
  outermostIn(table, CELLS, MAX_HEADING_CELLS).filter((cell) => cell.matches(HEADING_CELL)),
);

/**
 * The heading above an element's cell. Unlike building a `Table`, its cost does not grow with the
 * rows.
 */
export function headingAbove(element: Element): string | undefined {
  const cell = closest(element, DATA_CELL);
  const table = cell && closest(cell, TABLE);
  if (!table) return undefined;
  const { x } = middleOfBox(boxOf(cell));
  const heading = headingCellsOf(table).findLast((each) => {
    const { left, right } = boxOf(each);
    return each !== cell && left <= x && x < right;
  });
  return (heading && wordsIn(heading)) || undefined;
}
