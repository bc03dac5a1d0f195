import type { ElementRef } from '../../in-page/protocol/fields';

export interface ChoiceQueries {
  /** The cross on one of its chosen values. */
  removerOf(words: string): ElementRef | undefined;
}
