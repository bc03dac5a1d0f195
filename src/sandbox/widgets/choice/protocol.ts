import type { ElementRef } from '../../in-page/protocol/fields';

/** What a field shows in place of choices that do not fit: `+2`, `2 more`, `3 items selected`, `已选3项`. */
export const SUMMARY =
  /^(\+ ?\d+( ?(\.\.\.|…|more|项))?|\d+ (more|(\w+ )?selected)|已选[择中]? ?\d+ ?[项个条]?)$/i;

export interface ChoiceQueries {
  /** The cross on one of its chosen values. */
  removerOf(words: string): ElementRef | undefined;
}
