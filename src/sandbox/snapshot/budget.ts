/** Size limits, in characters, for the page text in a result. `tiers.ts` has a summary's quotas. */
import { sizeOf } from './items';

/** A page up to this size is listed in full. */
export const WHOLE_PAGE_CHARS = 2_000;
/** No line is shorter than 8 characters, so more items than this cannot be listed whole. */
export const MAX_WHOLE_ITEMS = WHOLE_PAGE_CHARS / 8;
/** A menu, list or dialog that has just opened is shown in full up to this size. */
export const MAX_OPENED_CHARS = 6_000;
/** Changes up to this size are always listed in full. */
export const SMALL_CHANGES_CHARS = 400;
const WHOLE_CHANGES_CHARS = 1_400;

/** Changes longer than this are summarized. */
export function roomForWholeChanges(openedLines: string[]): number {
  return Math.max(WHOLE_CHANGES_CHARS - sizeOf(openedLines), SMALL_CHANGES_CHARS);
}
