/** Which row of a sheet has the headings. A title may stand above it. */
import { maxBy } from 'es-toolkit';
import type { SheetRow } from '../../session/reader-protocol';

const MAX_TITLE_ROWS = 20;

function filledCount({ cells }: SheetRow): number {
  return cells.filter(Boolean).length;
}

/** The index of the row in which `isKnown` accepts the most cells, or else of the first row that is no title. */
export function headingIndexOf(rows: SheetRow[], isKnown?: (heading: string) => boolean): number {
  const top = rows.slice(0, MAX_TITLE_ROWS + 1);
  const knownCount = ({ cells }: SheetRow): number =>
    cells.filter((cell) => cell && isKnown?.(cell)).length;
  const best = maxBy(top, knownCount);
  if (best && knownCount(best)) return top.indexOf(best);

  // A title fills at most half of the columns, or has an empty row between it and a wider one.
  const widest = Math.max(...top.map(filledCount));
  return top.findIndex((row, index) => {
    const next = top[index + 1];
    const standsApart = next?.line > row.line + 1 && filledCount(next) > filledCount(row);
    return filledCount(row) > widest / 2 && !standsApart;
  });
}
