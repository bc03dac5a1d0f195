import type { CellPlace } from '../protocol/reading';
import { closest, selfAndAncestors } from './dom';
import { wordsIn } from './text-flow';

const TABLE = 'table, [role=table], [role=grid], [role=treegrid]';
const CELL = 'td, [role=cell], [role=gridcell]';
const ROW = 'tr, [role=row]';
const HEADER = 'thead th, thead td, tr:first-child > th:not([scope=row]), [role=columnheader]';
/** Rows cover about all of their table. Less than this share, and others are yet to be drawn. */
const LEAST_COVER = 0.6;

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

/** Whether a grid has drawn only some of its rows. */
export function holdsSomeRows(table: Element): boolean {
  const declared = Number(table.getAttribute('aria-rowcount'));
  const mayBeVirtual =
    table.localName !== 'table' ||
    table.querySelector('tr[style], tbody[style], td[style*=height]') ||
    table.hasAttribute('style');
  if (!declared && !mayBeVirtual) return false;
  const rows = [...table.querySelectorAll(ROW)].filter((row) => row.textContent?.trim());
  const rowCount = new Set(rows.map((row, index) => row.getAttribute('aria-rowindex') ?? index))
    .size;
  if (declared) return declared === -1 || declared > rowCount;
  const lastRow = rows.at(-1);
  if (!lastRow || rows.length > 500) return false;
  const drawnHeight = rows.reduce((sum, row) => sum + row.getBoundingClientRect().height, 0);
  const isScroller = (pane: Element): boolean =>
    pane.scrollHeight > 1.5 * pane.clientHeight &&
    /auto|scroll/.test(getComputedStyle(pane).overflowY);
  const scroller = [...selfAndAncestors(lastRow)].slice(0, 5).find(isScroller);
  const holdsOnlyTable =
    scroller &&
    (table.contains(scroller) || scroller.textContent?.trim() === table.textContent?.trim());
  return drawnHeight < LEAST_COVER * (holdsOnlyTable ? scroller.scrollHeight : 0);
}
