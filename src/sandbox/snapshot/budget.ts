/** How much a result says about the page unasked, in characters. */
import { sizeOf } from './items';

/** A page is listed whole up to this, and no summary is longer. */
export const MAX_CHARS = 2_000;
/** No line is shorter, so more items than this cannot fit. */
export const MAX_ITEMS = MAX_CHARS / 8;
/** A menu, a list or a dialog that has just opened is shown whole up to this. */
export const MAX_OPENED_CHARS = 6_000;
/** The least room that the rest of the page has beside it. */
export const SMALL_CHARS = 400;
const WHOLE_CHANGES_CHARS = 1_400;
/** Past this, a summary only names or counts the controls that are not needed. */
export const USUAL_CHARS = 450;
/** Past this, with the needed lines that are still to come, it does the same with all that is not needed. */
export const CROWDED_CHARS = 900;
/** For the line that tells what was left out. */
const NOTICE_CHARS = 350;

/** The most that a summary may take beside these lines. */
export function roomBeside(lines: string[]): number {
  return Math.max(MAX_CHARS - sizeOf(lines) - NOTICE_CHARS, SMALL_CHARS);
}

/** Changes that take more are summarized. */
export function roomForWholeChanges(openedLines: string[]): number {
  return Math.max(WHOLE_CHANGES_CHARS - sizeOf(openedLines), SMALL_CHARS);
}
