/** Finds a row again after an edit, which may have sorted or filtered the list. */

import { groupBy, isEqual } from 'es-toolkit';
import { isRowNumber, type Row, type Rows } from '../../actions/targets/rows/row';
import type { Heading } from '../../in-page/protocol/records';
import { withoutClocks } from '../../in-page/protocol/words';
import { SAME_PLACE_PX } from '../../actions/reading/proof/overlap';

export interface Edited {
  /** The rows that were rendered before the edit. */
  rows: Row[];
  row: Row;
  column: number;
}

function steadyTextsOf(row: Row): string[] {
  // Only the first two columns are checked for row numbers.
  return row.texts.map((text, at) => (at < 2 && isRowNumber(text, row) ? '' : withoutClocks(text)));
}

/** The columns, other than the edited one, in which the row's text was unique. */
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

/**
 * Finds the row by its unique cells. Text with letters is preferred, since an amount may change or
 * move to another row.
 */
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
 * Finds the row that matches none of the other earlier rows. A row that has just scrolled into view
 * also matches none, so it must show the new value, or else be the only change and in the same
 * place.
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
  // Match the row in the old position last, so that among equal rows it is the one left over.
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

/**
 * Compares the row above, since pixel positions in a virtual list shift as it measures its rows.
 */
export function hasMoved(now: Row[], row: Row, before: Edited): boolean {
  if (row.index && before.row.index) return row.index !== before.row.index;
  const above = (rows: Row[], one: Row): string | undefined => {
    const neighbour = rows[rows.indexOf(one) - 1];
    return neighbour && steadyTextsOf(neighbour).join();
  };
  return above(now, row) !== above(before.rows, before.row);
}

/** Restricts the rows to the given columns, in that order. */
export function inColumns(all: Rows, headings: Heading[]): Rows {
  if (!headings.length) return all;
  const sources = headings.map((heading, at) =>
    [at, ...all.headings.keys()].find((source) => isEqual(all.headings[source], heading)),
  );
  const textsOf = ({ texts }: Row): string[] => sources.map((source) => texts[source ?? -1] ?? '');
  return { headings, rows: all.rows.map((row) => ({ ...row, texts: textsOf(row) })) };
}
