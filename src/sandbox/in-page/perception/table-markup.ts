/** How markup declares a table. */

import type { CellPlace } from '../protocol/reading';

export const TABLE =
  'table:not(:is([role=grid], [role=treegrid]) [role=presentation]:has([role=row])), [role=table], [role=grid], [role=treegrid]';
export const ROW = 'tr, [role=row]';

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
