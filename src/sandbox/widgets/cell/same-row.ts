/** Finds a row again after one of its cells was edited, which may have sorted or filtered the list. No I/O. */

import { groupBy, isEqual } from 'es-toolkit';
import { isRowNumber, type Row, type Rows } from '../../actions/targets/rows/row';
import type { Heading } from '../../in-page/protocol/records';
import { withoutClocks } from '../../in-page/protocol/words';

const SAME_PLACE_PX = 3;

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

/** The columns, besides the edited one, in which it had a text that no other row had. */
function ownColumnsOf({ rows, row, column }: Edited): number[] {
  const texts = steadyTextsOf(row);
  const isOwn = (at: number): boolean =>
    rows.every((other) => other === row || other.texts[at] !== row.texts[at]);
  return [...texts.keys()].filter((at) => at !== column && texts[at] && isOwn(at));
}

function keepsHalf(candidate: Row, { row }: Edited, columns: number[]): boolean {
  const kept = columns.filter((at) => candidate.texts[at] === row.texts[at]);
  return 2 * kept.length >= columns.length;
}

/** A text with letters must still be there, since an amount may change, or move to another row. */
function byOwnCells(edited: Edited, now: Row[]): Row | undefined {
  const { texts } = edited.row;
  const own = ownColumnsOf(edited);
  if (!own.length) return undefined;
  const names = own.filter((at) => /\p{L}/u.test(texts[at]));
  const required = names[0] ?? own[0];
  const same = now.filter(
    (each) => each.texts[required] === texts[required] && keepsHalf(each, edited, names),
  );
  const hasAll = (each: Row): boolean => own.every((at) => each.texts[at] === texts[at]);
  const best = same.length > 1 ? same.filter(hasAll) : same;
  return best.length === 1 ? best[0] : undefined;
}

/**
 * As the row that is none of the others. A row that has just come into view is none of them either,
 * so it must show the new value, or else be the only change and in the same place.
 */
function byElimination(
  edited: Edited,
  now: Row[],
  isValue: (text: string) => boolean,
): Row | undefined {
  const { rows, row, column } = edited;
  const contentOf = (each: Row): string => JSON.stringify(steadyTextsOf(each));
  const others = rows.filter((each) => each !== row);
  const unclaimed = groupBy(others, contentOf);
  const isInPlace = (each: Row): boolean => Math.abs(each.top - row.top) < SAME_PLACE_PX;
  // Among equal rows, the one that is left over should be the one in its place.
  const ordered = [...now.filter((each) => !isInPlace(each)), ...now.filter(isInPlace)];
  const changed = ordered.filter((each) => each.position && !unclaimed[contentOf(each)]?.pop());

  const texts = steadyTextsOf(row);
  const filled = [...texts.keys()].filter((at) => at !== column && texts[at]);
  const hasOwnCells = ownColumnsOf(edited).length > 0;
  const mayBeIt = (each: Row): boolean =>
    isValue(each.texts[column] ?? '')
      ? isInPlace(each) || !hasOwnCells
      : isInPlace(each) && !hasOwnCells && changed.length === 1;
  const alike = changed.filter((each) => keepsHalf(each, edited, filled) && mayBeIt(each));
  const best = alike.length > 1 ? alike.filter(isInPlace) : alike;
  return best.length === 1 ? best[0] : undefined;
}

/** Undefined if it is not among the rows. `isValue` tells whether a cell's text is what was entered. */
export function sameRowIn(
  now: Row[],
  edited: Edited,
  isValue: (text: string) => boolean,
): Row | undefined {
  return byOwnCells(edited, now) ?? byElimination(edited, now, isValue);
}

/** The places of a virtual list's rows shift as it measures them, so the row above tells. */
export function hasMoved(now: Row[], row: Row, before: Edited): boolean {
  if (row.index && before.row.index) return row.index !== before.row.index;
  const above = (rows: Row[], one: Row): string | undefined => {
    const neighbour = rows[rows.indexOf(one) - 1];
    return neighbour && steadyTextsOf(neighbour).join();
  };
  return above(now, row) !== above(before.rows, before.row);
}

/** The rows with only the columns that were drawn before, in the places that they had. */
export function inColumns(all: Rows, headings: Heading[]): Rows {
  if (!headings.length) return all;
  const sources = headings.map((heading, at) =>
    [at, ...all.headings.keys()].find((source) => isEqual(all.headings[source], heading)),
  );
  const textsOf = ({ texts }: Row): string[] => sources.map((source) => texts[source ?? -1] ?? '');
  return { headings, rows: all.rows.map((row) => ({ ...row, texts: textsOf(row) })) };
}
