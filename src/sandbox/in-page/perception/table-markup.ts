import type { CellPlace } from '../protocol/reading';
import { closest } from './flat-tree';
import { wordsIn } from './text';

export const TABLE =
  'table:not(:is([role=grid], [role=treegrid]) [role=presentation]:has([role=row])), [role=table], [role=grid], [role=treegrid]';
const CELL = 'td, [role=cell], [role=gridcell]';
export const ROW = 'tr, [role=row]';
const HEADER = 'thead th, thead td, tr:first-child > th:not([scope=row]), [role=columnheader]';

/** Finds column headings by where they are drawn, which holds for spans and for grids alike. */
export class Columns {
  private readonly headers = new Map<Element, Element[]>();

  above(control: Element): string | undefined {
    const cell = closest(control, CELL);
    const table = cell && closest(cell, TABLE);
    if (!table) return undefined;
    const { left, width } = cell.getBoundingClientRect();
    const middle = left + width / 2;
    const isAbove = (header: Element): boolean => {
      const box = header.getBoundingClientRect();
      return header !== cell && box.left <= middle && middle < box.right;
    };
    const header = this.headersOf(table).findLast(isAbove);
    return (header && wordsIn(header)) || undefined;
  }

  private headersOf(table: Element): Element[] {
    const known = this.headers.get(table);
    if (known) return known;
    const headers = [...table.querySelectorAll(HEADER)].filter(
      (header) => closest(header, TABLE) === table,
    );
    this.headers.set(table, headers);
    return headers;
  }
}

export function cellPlaceOf(element: Element): CellPlace | undefined {
  if (!element.hasAttributes()) return undefined;
  const numberIn = (...names: string[]): number | undefined =>
    names.map((name) => Number(element.getAttribute(name))).find((value) => value > 0);
  const place = {
    row: numberIn('aria-rowindex'),
    column: numberIn('aria-colindex'),
    rowSpan: numberIn('rowspan', 'aria-rowspan'),
    columnSpan: numberIn('colspan', 'aria-colspan'),
  };
  return Object.values(place).some(Boolean) ? place : undefined;
}
