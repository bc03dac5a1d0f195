/** Compares what a list has drawn with the rows that were read last. */

import { dropRightWhile, takeWhile } from 'es-toolkit';
import type { DrawnRow, DrawnRows } from '../../in-page/protocol/rows';
import { withMergedCellsPlaced } from './all-columns';
import { overlapOf } from './proof/overlap';
import { isBlank, isMessage, isPlaceholder, isSum, isWide } from './proof/row-kinds';
import { sectionsOf } from './row-printer';

const MAX_UNDECIDED_ROWS = 3;

export interface ListTraits {
  isVirtual: boolean;
  /** Every line of a code editor is content, even "Loading…". */
  isCode: boolean;
}

/** What is drawn after the rows that have been read. */
export interface Screen {
  /**
   * - `rows`: further rows
   * - `loading`: a placeholder, or no row at all
   * - `end`: nothing further
   * - `other`: rows among which the last ones read are missing
   */
  shows: 'rows' | 'loading' | 'end' | 'other';
  /** The last rows read, as they are rendered now. */
  known: DrawnRow[];
  hasShifted: boolean;
  fresh: DrawnRow[];
  /**
   * The final rows, if they may be a message or a total. They count as data only once more rows
   * follow.
   */
  undecided: DrawnRow[];
  drawn?: DrawnRows;
}

/** Whether the row is a placeholder for one that has not loaded yet. */
export function isLoadingRow(row: DrawnRow, { isVirtual, isCode }: ListTraits): boolean {
  return !isCode && (isPlaceholder(row) || (isVirtual && isBlank(row)));
}

function withoutTrailers(rows: DrawnRow[], { view }: DrawnRows): DrawnRow[] {
  const filled = dropRightWhile(rows, isBlank);
  const mayBeTrailer = (row: DrawnRow): boolean =>
    isMessage(row) || isSum(row) || (isWide(row) && row.height < view.height / 6);
  const count = dropRightWhile(filled, mayBeTrailer).length;
  return filled.slice(0, Math.max(count, filled.length - MAX_UNDECIDED_ROWS));
}

/**
 * When `last` is missing from `body`: true if other data has replaced it, false if it is only
 * reloading.
 */
function showsOtherRows(body: DrawnRow[], last: DrawnRow, traits: ListTraits): boolean {
  const isData = (row: DrawnRow): boolean =>
    !isMessage(row) && !isBlank(row) && !isLoadingRow(row, traits);
  const takesItsPlace = (row: DrawnRow): boolean =>
    isLoadingRow(row, traits) && row.top <= last.top + 1 && row.top + row.height > last.top + 1;
  return body.some(isData) && !body.some(takesItsPlace);
}

export function screenAfter(
  known: DrawnRow[],
  drawn: DrawnRows | undefined,
  traits: ListTraits,
): Screen {
  const nothing = { known, hasShifted: false, fresh: [], undecided: [], drawn };
  if (!drawn) return { ...nothing, shows: 'loading' };
  const body = withMergedCellsPlaced(sectionsOf(drawn.rows).body);
  const overlap = known.length
    ? overlapOf(known, body, traits.isVirtual)
    : { at: -1, hasShifted: false };
  if (!overlap) {
    const isOther = showsOtherRows(body, known[known.length - 1], traits);
    return { ...nothing, shows: isOther ? 'other' : 'loading' };
  }

  const isReal = (row: DrawnRow): boolean => !isLoadingRow(row, traits);
  const after = body.slice(overlap.at + 1);
  const ready = takeWhile(after, isReal);
  const fresh = traits.isCode ? ready : withoutTrailers(ready, drawn);
  const withoutRows = ready.length < after.length ? 'loading' : 'end';
  return {
    shows: fresh.length ? 'rows' : withoutRows,
    known: overlap.at < 0 ? known : body.slice(0, overlap.at + 1).filter(isReal),
    hasShifted: overlap.hasShifted,
    fresh,
    undecided: ready.slice(fresh.length),
    drawn,
  };
}
