/** How much a result says about the page unasked, in characters. */
import { sizeOf } from './items';

export const MAX_CHARS = 2_000;
/** No line is shorter, so more items than this cannot fit. */
export const MAX_ITEMS = MAX_CHARS / 8;
/** A menu, a list or a dialog that has just opened is shown whole up to this. */
export const MAX_OPENED_CHARS = 6_000;
/** The least that the rest of the page gets beside it. */
export const SMALL_CHARS = 400;
const USUAL_CHARS = 1_400;
/** For the line that counts what was left out. */
const NOTICE_CHARS = 200;

export interface Budget {
  /** Beyond this, there is room only for fields, their buttons and messages. */
  usual: number;
  most: number;
}

export function budgetBeside(openedLines: string[], otherLines: string[] = []): Budget {
  const spent = sizeOf([...openedLines, ...otherLines]) + NOTICE_CHARS;
  return {
    usual: Math.max(USUAL_CHARS - sizeOf(openedLines), SMALL_CHARS),
    most: Math.max(MAX_CHARS - spent, SMALL_CHARS),
  };
}
