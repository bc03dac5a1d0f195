/** Finds a sheet's heading row, which may have title rows above it. */
import { maxBy } from 'es-toolkit';
import type { SheetRow } from '../../session/reader-protocol';

const MAX_TITLE_ROWS = 20;
const NUMBER = /^-?\d[\d,./-]*$/;

function filledCount({ cells }: SheetRow): number {
  return cells.filter(Boolean).length;
}

function hasNumber({ cells }: SheetRow): boolean {
  return cells.some((cell) => NUMBER.test(cell));
}

/** The index of the row with the most known headings, or else of the first non-title row. */
export function headingIndexOf(rows: SheetRow[], isKnown?: (heading: string) => boolean): number {
  const top = rows.slice(0, MAX_TITLE_ROWS + 1);
  const knownCount = ({ cells }: SheetRow): number =>
    cells.filter((cell) => cell && isKnown?.(cell)).length;
  const best = maxBy(top, knownCount);
  if (best && knownCount(best)) return top.indexOf(best);

  // A title is a single cell, or a narrow row followed by a blank line or a wider row without
  // numbers.
  const widest = Math.max(...top.map(filledCount));
  return top.findIndex((row, index) => {
    const count = filledCount(row);
    if (count === widest) return true;
    const next = top[index + 1];
    const standsApart = next?.line > row.line + 1 && filledCount(next) > count && !hasNumber(next);
    const wider = top.slice(index + 1).find((other) => filledCount(other) > count);
    const isAboveHeadings = count <= widest / 2 && !(wider && hasNumber(wider));
    return count > 1 && !standsApart && !isAboveHeadings;
  });
}
