import type { ElementRef } from '../../in-page/protocol/fields';

/** What a field shows in place of choices that do not fit: `+2`, `2 more`, `3 items selected`, `已选3项`. */
export const SUMMARY =
  /^(\+ ?\d+( ?(\.\.\.|…|more|项))?|\d+ (more|(\w+ )?selected)|已选[择中]? ?\d+ ?[项个条]?)$/i;

export interface StandingList extends ElementRef {
  labels: string[];
}

export interface ChoiceQueries {
  /** Takes an input. The list that it controls, if that is always shown. */
  standingList(): StandingList | undefined;
  /** The remove button of the chip with this text. */
  removerOf(words: string): ElementRef | undefined;
}
