/** Updates the cached rows of a virtual grid from one screen of it. */

import { isEqual, sumBy } from 'es-toolkit';
import { type Row, withPositions } from '../actions/targets/rows/row';
import type { GridScreen } from '../actions/targets/rows/virtual-list';
import { withoutClocks } from '../in-page/protocol/words';

/** Less than any row's height. A grid that estimates heights shifts its rows a little. */
const TOLERANCE_PX = 8;

export interface RowCache {
  /** Every data row of the grid. */
  rows: Row[];
  /** The grid's scroll height when the rows were read. */
  extent: number;
}

/** The column that numbers the rows, or -1. Its texts change when a row is inserted. */
function numberColumnOf(rows: Row[]): number {
  return rows[0].texts.findIndex((_, column) =>
    rows.every(({ texts }, at) => texts[column] === String(at + 1)),
  );
}

function withText(row: Row, column: number, text: string): Row {
  return { ...row, texts: row.texts.map((each, at) => (at === column ? text : each)) };
}

function indexOfRow(cached: Row[], row: Row, shiftPx: number): number {
  const numberColumn = numberColumnOf(cached);
  const contentOf = (each: Row): string[] =>
    withText(each, numberColumn, '').texts.map(withoutClocks);
  return cached.findIndex(
    (each) =>
      Math.abs(each.top + shiftPx - row.top) < TOLERANCE_PX &&
      isEqual(contentOf(each), contentOf(row)),
  );
}

function blankCount(rows: Row[]): number {
  return sumBy(rows, ({ texts }) => Number(!texts.some(Boolean)));
}

/**
 * Replaces the cached rows that the screen covers. Returns undefined unless the screen explains the
 * whole change: its first row must be where it was, and its last must have moved by as much as the
 * grid has grown. Neither is required at the grid's own start or end.
 */
export function withScreen(cache: RowCache, screen: GridScreen): RowCache | undefined {
  const { rows: cached } = cache;
  const shown = screen.rows.filter(({ position }) => position);
  if (!shown.length || !cached.length) return undefined;
  const growthPx = screen.extent - cache.extent;
  const [firstShown, lastShown] = [shown[0], shown[shown.length - 1]];
  const isAtStart = firstShown.top < cached[0].top + TOLERANCE_PX;
  const isAtEnd = lastShown.top > cached[cached.length - 1].top + growthPx - TOLERANCE_PX;
  const first = isAtStart ? 0 : indexOfRow(cached, firstShown, 0);
  const last = isAtEnd ? cached.length - 1 : indexOfRow(cached, lastShown, growthPx);
  if (first < 0 || last < first) return undefined;

  // A row that has become blank may only be loading.
  const replaced = cached.slice(first, last + 1);
  const addedCount = Math.max(0, shown.length - replaced.length);
  if (blankCount(shown) > blankCount(replaced) + addedCount) return undefined;

  const numberColumn = numberColumnOf(cached);
  const below = cached.slice(last + 1).map((row, at) => ({
    ...withText(row, numberColumn, String(first + shown.length + at + 1)),
    top: row.top + growthPx,
    index: row.index && row.index + shown.length - replaced.length,
  }));
  const rows = withPositions([...cached.slice(0, first), ...shown, ...below]);
  return { rows, extent: screen.extent };
}
