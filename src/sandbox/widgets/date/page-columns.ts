/** Finds a clock's lists of hours, minutes and seconds. */

import { middleOfBox } from '../../in-page/perception/geometry';
import type { SeenText } from '../../in-page/perception/seen-text';

const MIN_ROWS = 4;
const MAX_OFFSET_PX = 12;
/** A plain 1 is left out, since it also starts a column of days. */
const FIRST_ON_CLOCK = /^(0|00|01)$/;

/** Splits numbers, in document order, wherever one is not right below the one before it. */
function runsDownwards(numbers: SeenText[]): SeenText[][] {
  const runs: SeenText[][] = [];
  for (const [at, number] of numbers.entries()) {
    const above = numbers[at - 1]?.box;
    const isBelow =
      above &&
      number.box.top > above.top &&
      Math.abs(middleOfBox(number.box).x - middleOfBox(above).x) < MAX_OFFSET_PX;
    if (isBelow) runs[runs.length - 1].push(number);
    else runs.push([number]);
  }
  return runs;
}

function countsUp(column: SeenText[]): boolean {
  // A 12-hour clock may start with 12.
  const rows = column[0].words === '12' ? column.slice(1) : column;
  const startsClock = FIRST_ON_CLOCK.test(rows[0]?.words) || rows.length < column.length;
  return (
    rows.length >= MIN_ROWS &&
    startsClock &&
    Number(rows[0].words) <= 1 &&
    rows.every(({ words }, at) => !at || Number(words) > Number(rows[at - 1].words))
  );
}

/** From left to right. */
export function clockColumnsIn(numbers: SeenText[]): SeenText[][] {
  return runsDownwards(numbers)
    .filter(countsUp)
    .sort(([a], [b]) => a.box.left - b.box.left);
}
