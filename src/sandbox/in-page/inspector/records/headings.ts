/** Recognises a header row that is not marked up as one. */

import { classesOf, query } from '../../perception/flat-tree';
import { seenTextsIn } from '../../perception/seen-text';
import { wordsIn } from '../../perception/text';
import { DECLARED, TOGGLES } from '../fields/controls';

const SAMPLE_ROWS = 5;
const BOLD = 600;
/** Controls that indicate a data row. A header may have sort links and a "select all" checkbox. */
const DATA_CONTROLS = `button, [role=button], :is(${DECLARED}):not(${TOGGLES})`;

function isBold(row: Element): boolean {
  const weights = seenTextsIn(row).map(({ holder }) => Number(getComputedStyle(holder).fontWeight));
  return weights.length > 0 && weights.every((weight) => weight >= BOLD);
}

function hasData(row: Element): boolean {
  return /\d/.test(wordsIn(row)) || query(row, DATA_CONTROLS) !== undefined;
}

/** `rows` are the rows below `first`. */
export function looksLikeHeadings(first: Element, rows: Element[]): boolean {
  const sample = rows.slice(0, SAMPLE_ROWS);
  if (seenTextsIn(first).length < 2 || query(first, DATA_CONTROLS)) return false;
  const hasHeadingClass = (row: Element): boolean => /head|title/i.test(classesOf(row));
  const differsBy = (test: (row: Element) => boolean): boolean => test(first) && !sample.some(test);
  if (differsBy(hasHeadingClass) || differsBy(isBold)) return true;
  return sample.length > 0 && differsBy((row) => !hasData(row));
}
