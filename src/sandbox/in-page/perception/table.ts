/** A table as a person sees it: rows and columns, whatever elements it is drawn with. */

import { laidOut } from '../protocol/grid';
import type { CellPlace } from '../protocol/reading';
import { closest, isWithin, parentOf } from './flat-tree';
import { joinedCells } from './frozen-columns';
import { boxOf } from './geometry';
import { cellPlaceOf, TABLE } from './table-markup';
import {
  cellsOfRow,
  inReadingOrder,
  isHeadingRow,
  isOnCanvas,
  liesBelow,
  partsWith,
  rowsOfPart,
} from './table-parts';
import { wordsIn } from './text';

const LEVEL_PX = 3;
const MAX_FOOT_ROWS = 3;
const SECTIONS = ['head', 'body', 'foot'] as const;
const MERGED_CELL =
  ':is([rowspan], [aria-rowspan]):not([rowspan="1"], [aria-rowspan="1"], thead *)';

export interface TableRow {
  section: (typeof SECTIONS)[number];
  /** One element for each part of the table that draws some of the row, in reading order. */
  elements: Element[];
  /** As the page numbers it. */
  index?: number;
}

interface Cell extends CellPlace {
  element: Element;
  text: string;
}

function boxOfRow(row: Element): DOMRect {
  const box = boxOf(row);
  return box.height ? box : boxOf(cellsOfRow(row)[0] ?? row);
}

function cellsIn({ elements }: TableRow): Cell[] {
  const cellsOf = (row: Element): Cell[] =>
    cellsOfRow(row)
      .filter((cell) => getComputedStyle(cell).display !== 'none')
      .map((element) => ({
        element,
        text: elements.length > 1 ? wordsIn(element) : '',
        ...cellPlaceOf(element),
      }));
  return joinedCells(elements.map((row) => ({ box: boxOfRow(row), cells: cellsOf(row) })));
}

function gridOf(rows: TableRow[]): (Element | undefined)[][] {
  const grid = laidOut(rows.map(cellsIn), (cell) => cell, { repeatsMerged: true });
  return grid.map((cells) => cells.map((cell) => cell?.element));
}

/** It holds what was drawn when it was made, so make one for each look at the page. */
export class Table {
  /** The elements that draw its heading, its body and its frozen columns, in reading order. */
  readonly parts: { element: Element; rows: Element[] }[];
  /** A box around all the parts. */
  readonly around: Element;
  /** The drawn rows from top to bottom. */
  readonly rows: TableRow[];
  private mergedGrid?: Map<TableRow, (Element | undefined)[]>;

  /** `anchor` is any one of its parts. */
  constructor(readonly anchor: Element) {
    const { parts, around } = partsWith(anchor);
    this.around = around;
    this.parts = inReadingOrder(parts, around).map((element) => ({
      element,
      rows: rowsOfPart(element),
    }));
    this.rows = this.joinedRows();
  }

  /** For each column, the words of the headings above it, from the top one down. */
  headings(): string[][] {
    const grid = gridOf(this.rows.filter(({ section }) => section === 'head'));
    return (grid[0] ?? []).map((_, column) => {
      const cells = new Set(grid.flatMap((row) => row[column] ?? []));
      return [...cells].map(wordsIn).filter(Boolean);
    });
  }

  /** The row's cell in each column. A merged cell is in every place that it covers. */
  cellsOf(row: TableRow): (Element | undefined)[] {
    if (!this.mergedGrid) {
      const isMerged = this.parts.some(({ element }) => element.querySelector(MERGED_CELL));
      const rows = this.rows.filter(({ section }) => isMerged || section === 'head');
      this.mergedGrid = new Map(gridOf(rows).map((cells, at) => [rows[at], cells]));
    }
    return this.mergedGrid.get(row) ?? gridOf([row])[0];
  }

  /** The row that an element is in. */
  rowOf(element: Element): TableRow | undefined {
    return this.rows.find(({ elements }) => elements.some((row) => isWithin(element, row)));
  }

  private joinedRows(): TableRow[] {
    const { parts, around } = this;
    const withData = parts.filter(({ rows }) => !rows.slice(0, 20).every(isHeadingRow));
    const pieces = parts.flatMap((part) => {
      const isFoot =
        part.rows.length <= MAX_FOOT_ROWS &&
        withData.some((body) => body !== part && liesBelow(part.element, body.element, around));
      let isAtStart = true;
      return part.rows.map((element) => {
        const isHeading =
          (isAtStart || element.matches(':not(tr), thead > tr')) && isHeadingRow(element);
        isAtStart &&= isHeading;
        const isInFoot = isFoot || parentOf(element)?.localName === 'tfoot';
        const section: TableRow['section'] = isHeading ? 'head' : isInFoot ? 'foot' : 'body';
        return {
          element,
          section,
          top: boxOfRow(element).top,
          index: Number(element.ariaRowIndex) || undefined,
        };
      });
    });
    type Piece = (typeof pieces)[number];
    const isNumbered = pieces.every(({ index, section }) => index || section !== 'body');
    const distance = (one: Piece, other: Piece): number => {
      if (one.section !== other.section)
        return SECTIONS.indexOf(one.section) - SECTIONS.indexOf(other.section);
      if (isNumbered && one.index && other.index) return one.index - other.index;
      return Math.abs(one.top - other.top) < LEVEL_PX ? 0 : one.top - other.top;
    };
    const hasPieces = !isOnCanvas(this.anchor);
    const rows: Piece[][] = [];
    for (const piece of pieces.sort(distance)) {
      const last = rows.at(-1);
      if (hasPieces && last && !distance(last[0], piece)) last.push(piece);
      else rows.push([piece]);
    }
    return rows.map((row) => ({
      section: row[0].section,
      index: row[0].index,
      elements: row.map(({ element }) => element),
    }));
  }
}

/** The nearest table at or around an element. */
export function tableAround(element: Element): Table | undefined {
  const anchor = closest(element, TABLE);
  return anchor && new Table(anchor);
}
