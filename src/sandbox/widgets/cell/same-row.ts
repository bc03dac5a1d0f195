/** Finds a row again after one of its cells was edited, which may have sorted or filtered the list. No I/O. */

import { groupBy } from 'es-toolkit';
import { isRowNumber, type Row } from '../../actions/targets/rows/row';
import { withoutClocks } from '../../in-page/protocol/words';

export interface Edited {
  /** The rows that were drawn before the edit. */
  rows: Row[];
  row: Row;
  column: number;
}

function steadyTextsOf(row: Row): string[] {
  // Only the first columns number the rows.
  return row.texts.map((text, at) => (at < 2 && isRowNumber(text, row) ? '' : withoutClocks(text)));
}

/** By the other cells that no other row had. One with letters must still be there, since an amount may change or move. */
function byOwnCells({ rows, row, column }: Edited, now: Row[]): Row | undefined {
  const texts = steadyTextsOf(row);
  const keys = [...texts.keys()].filter(
    (at) =>
      at !== column &&
      texts[at] &&
      rows.every((other) => other === row || other.texts[at] !== row.texts[at]),
  );
  const required = keys.find((at) => /\p{L}/u.test(texts[at])) ?? keys[0];
  const same = now.filter((each) => keys.length && each.texts[required] === row.texts[required]);
  const hasAll = (each: Row): boolean => keys.every((at) => each.texts[at] === row.texts[at]);
  const best = same.length > 1 ? same.filter(hasAll) : same;
  return best.length === 1 ? best[0] : undefined;
}

/** As the row that is none of the others. The edit may have changed its other cells too, but not most of them. */
function byElimination({ rows, row, column }: Edited, now: Row[]): Row | undefined {
  const contentOf = (each: Row): string => JSON.stringify(steadyTextsOf(each));
  const unclaimed = groupBy(
    rows.filter((each) => each !== row),
    contentOf,
  );
  const isInPlace = (each: Row): boolean => Math.abs(each.top - row.top) < 3 || each.id === row.id;
  // Among equal rows, the one that is left over should be the one in its place.
  const ordered = [...now.filter((each) => !isInPlace(each)), ...now.filter(isInPlace)];
  const changed = ordered.filter((each) => each.position && !unclaimed[contentOf(each)]?.pop());

  const texts = steadyTextsOf(row);
  const filled = [...texts.keys()].filter((at) => at !== column && texts[at]);
  const keepsMost = (each: Row): boolean =>
    2 * filled.filter((at) => each.texts[at] === row.texts[at]).length >= filled.length;
  const alike = changed.filter(keepsMost);
  const best = alike.length > 1 ? alike.filter(isInPlace) : alike;
  return best.length === 1 ? best[0] : undefined;
}

/** Undefined if it is not among the rows. */
export function sameRowIn(now: Row[], edited: Edited): Row | undefined {
  return byOwnCells(edited, now) ?? byElimination(edited, now);
}
