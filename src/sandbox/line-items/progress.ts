/** How far a file has been entered, so that a later command enters no line twice. */

import type { Tab } from '../browser/tabs/tab';
import type { Row } from '../actions/targets/rows/row';
import type { Opened } from '../widgets/lookup/dialog';

/** A line that has been begun. */
export interface Unfinished {
  number: number;
  /** The table's rows before it was. */
  before: Row[];
  /** Its row, as that was last seen. */
  row?: Row;
  /** The headings of the cells that have been set. */
  set: string[];
  /** Its dialog, and whether that has been confirmed. */
  dialog?: Opened;
  isConfirmed?: boolean;
}

export interface Progress {
  /** As the command names it. */
  file: string;
  /** The lines that are in, each with the signature of its row. */
  entered: { number: number; signature: string }[];
  unfinished?: Unfinished;
}

/** Of each tab's latest command, unless that has entered its last line. */
export const progressByTab = new WeakMap<Tab, Progress>();
