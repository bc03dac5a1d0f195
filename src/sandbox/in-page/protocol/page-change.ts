/** What setting a field has done to the page around it. */

import type { ElementId } from './reading';

export interface PageChange {
  added: string[];
  removed: string[];
  /** Those of the added texts that are drawn as errors. */
  errors: string[];
  hasOtherValues: boolean;
  /** It has a new heading, or more fields or tables. */
  hasNewScreen: boolean;
}

/** A modal that has opened over a field. */
export interface PageDialog {
  words: string;
  /** It asks nothing: it has no field, and only one answer. */
  isMessage: boolean;
  /** The button that closes it and agrees to nothing. */
  dismiss?: ElementId & { ref: string; name: string };
}
