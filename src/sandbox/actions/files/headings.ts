/** Which row of a sheet has the headings. A title may stand above it. */
import { maxBy } from 'es-toolkit';
import type { SheetRow } from '../../session/reader-protocol';

const MAX_TITLE_ROWS = 20;
const FIGURE = /^-?\d[\d,./-]*$/;

function filledCount({ cells }: SheetRow): number {
  return cells.filter(Boolean).length;
}

function hasFigure({ cells }: SheetRow): boolean {
  return cells.some((cell) => FIGURE.test(cell));
}

/** The index of the row in which `isKnown` accepts the most cells, or else of the first row that is no title. */
export function headingIndexOf(rows: SheetRow[], isKnown?: (heading: string) => boolean): number {
  const top = rows.slice(0, MAX_TITLE_ROWS + 1);
  const knownCount = ({ cells }: SheetRow): number =>
    cells.filter((cell) => cell && isKnown?.(cell)).length;
  const best = maxBy(top, knownCount);
  if (best && knownCount(best)) return top.indexOf(best);

  // A title is one text, or is narrow and has an empty row or a row of words below it.
  const widest = Math.max(...top.map(filledCount));
  return top.findIndex((row, index) => {
    const count = filledCount(row);
    if (count === widest) return true;
    const next = top[index + 1];
    const standsApart = next?.line > row.line + 1 && filledCount(next) > count && !hasFigure(next);
    const wider = top.slice(index + 1).find((other) => filledCount(other) > count);
    const isAboveHeadings = count <= widest / 2 && !(wider && hasFigure(wider));
    return count > 1 && !standsApart && !isAboveHeadings;
  });
}
