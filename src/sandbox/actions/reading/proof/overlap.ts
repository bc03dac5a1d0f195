/** Finds the last rows read among the rows that are rendered now. */

import type { DrawnRow } from '../../../in-page/protocol/rows';

/** Two pixel positions this close count as the same. */
export const SAME_PLACE_PX = 3;
const AGE = /(\d+|an?|a few) ?[a-z]+ ago|just now|(\d+|几) ?(秒|分|小时|天)钟?前|刚刚/gi;
/** Decimals are ignored like ages, since a price or a rate may update live. */
const DECIMAL = /(?<![\w.-])[-+]?[\d,]*\d(\.\d+%?|%)(?![\w.])/g;
const NUMBER = /^[-+\p{Sc}\d\s,.:%]+$/u;

/** A row's text, without the parts that may update by themselves. */
export function keyOf({ cells }: DrawnRow): string {
  return cells.map(({ text }) => text.replace(AGE, '').replace(DECIMAL, '')).join('\0');
}

function keyWithoutNumbersOf(row: DrawnRow): string {
  return keyOf({ ...row, cells: row.cells.filter(({ text }) => !NUMBER.test(text)) });
}

/**
 * Repeats a merged cell in each of its rows, since which row owns it depends on where the page
 * starts.
 */
export function unmerged(row: DrawnRow): DrawnRow {
  return { ...row, cells: row.cellsWithMerged ?? row.cells };
}

export function areAlike(rows: DrawnRow[]): boolean {
  return new Set(rows.map(unmerged).map(keyOf)).size <= 1;
}

/** Numeric cells may differ, as long as the other cells tell the rows apart. */
export function areSameRecords(known: DrawnRow[], drawn: DrawnRow[]): boolean {
  const agreeBy = (key: typeof keyOf): boolean =>
    known.every((row, at) => key(row) === key(drawn[at]));
  if (agreeBy(keyOf)) return true;
  const areDistinct = new Set(known.map(keyWithoutNumbersOf)).size === known.length;
  return known.length > 1 && areDistinct && agreeBy(keyWithoutNumbersOf);
}

export interface Overlap {
  /**
   * The index of the last known row among the drawn rows. -1 if they do not overlap but their row
   * indexes are consecutive.
   */
  at: number;
  /** That row has moved, as happens when a virtual list measures its rows. */
  hasShifted: boolean;
}

/**
 * In a virtual list, rows are matched by pixel position, since those above the view are not
 * rendered.
 */
export function overlapOf(
  known: DrawnRow[],
  drawn: DrawnRow[],
  isVirtual: boolean,
): Overlap | undefined {
  const last = known[known.length - 1];
  const sharedAt = (at: number): DrawnRow[] => known.slice(-(at + 1));
  const agreesAt = (at: number): boolean =>
    areSameRecords(sharedAt(at), drawn.slice(at + 1 - sharedAt(at).length, at + 1));
  const shiftOf = (row: DrawnRow): number => Math.abs(row.top - last.top);

  const inPlace = drawn.findIndex(
    (row, at) =>
      (isVirtual ? shiftOf(row) <= SAME_PLACE_PX : row.place === last.place) && agreesAt(at),
  );
  if (inPlace >= 0) return { at: inPlace, hasShifted: false };

  const agreeing = [...drawn.keys()].filter(agreesAt);
  // Identical rows can be told apart only by their index or position.
  const isUnique =
    agreeing.length === 1 && (known.length === 1 || !areAlike(sharedAt(Math.max(agreeing[0], 1))));
  const at =
    agreeing.find((each) => last.index && drawn[each].index === last.index) ??
    (isUnique ? agreeing[0] : agreeing.find((each) => shiftOf(drawn[each]) < last.height / 2));
  if (at !== undefined) return { at, hasShifted: true };
  const followsOn = last.index !== undefined && drawn[0]?.index === last.index + 1;
  return followsOn ? { at: -1, hasShifted: true } : undefined;
}
