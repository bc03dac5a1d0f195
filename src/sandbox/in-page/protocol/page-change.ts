/** How the page around a field changed when the field was set. */

import type { ElementId } from './reading';

export interface PageChange {
  added: string[];
  removed: string[];
  /** The added texts that are styled as errors. */
  errors: string[];
  hasOtherValues: boolean;
  /** The page has a new heading, or more fields or tables. */
  hasNewScreen: boolean;
}

/** A modal that has opened over a field. */
export interface PageDialog {
  words: string;
  /** The dialog asks nothing: it has no field, and at most one answer. */
  isMessage: boolean;
  /** The button that closes the dialog without agreeing to anything. */
  dismiss?: ElementId & { ref: string; name: string };
}
