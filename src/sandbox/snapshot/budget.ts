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
const USUAL_CHARS = 450;
const CROWDED_CHARS = 900;
/** For the line that tells what was left out. */
const NOTICE_CHARS = 350;

export interface Budget {
  /** Beyond this, a control that is not needed is only named or counted. */
  usual: number;
  /** The same for all that is not needed, counting the needed lines that are still to come. */
  crowded: number;
  most: number;
}

export function budgetBeside(openedLines: string[], otherLines: string[] = []): Budget {
  const opened = sizeOf(openedLines);
  return {
    usual: USUAL_CHARS - opened,
    crowded: CROWDED_CHARS - opened,
    most: Math.max(MAX_CHARS - opened - sizeOf(otherLines) - NOTICE_CHARS, SMALL_CHARS),
  };
}

/** Changes that take more are summarized. */
export function roomForWholeChanges(openedLines: string[]): number {
  return Math.max(WHOLE_CHANGES_CHARS - sizeOf(openedLines), SMALL_CHARS);
}
