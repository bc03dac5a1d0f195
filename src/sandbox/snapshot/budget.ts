/** How much a result says about the page unasked, in characters. `tiers.ts` has a summary's quotas. */
import { sizeOf } from './items';

/** A page is listed whole up to this. */
export const WHOLE_PAGE_CHARS = 2_000;
/** No line is shorter than 8 characters, so more items than this cannot be listed whole. */
export const MAX_WHOLE_ITEMS = WHOLE_PAGE_CHARS / 8;
/** A menu, a list or a dialog that has just opened is shown whole up to this. */
export const MAX_OPENED_CHARS = 6_000;
/** Changes are listed whole up to this, whatever they are and whatever has opened. */
export const SMALL_CHANGES_CHARS = 400;
const WHOLE_CHANGES_CHARS = 1_400;

/** Changes that take more are summarized. */
export function roomForWholeChanges(openedLines: string[]): number {
  return Math.max(WHOLE_CHANGES_CHARS - sizeOf(openedLines), SMALL_CHANGES_CHARS);
}
