/** How far a file has been entered, so that a later command enters no line twice. */

import type { Tab } from '../browser/tabs/tab';
import type { Row } from '../actions/targets/rows/row';
import type { Opened } from '../widgets/lookup/dialog';

/** A line that has been started but not finished. */
export interface Unfinished {
  number: number;
  /** The table's rows before the line was started. */
  before: Row[];
  /** The line's row, as last seen. */
  row?: Row;
  /** The headings of the cells that have been set. */
  set: string[];
  /** Its dialog, and whether that has been confirmed. */
  dialog?: Opened;
  isConfirmed?: boolean;
}

export interface Progress {
  /** The file name as the command gave it. */
  file: string;
  /** The lines that have been entered, each with the signature of its row. */
  entered: { number: number; signature: string }[];
  unfinished?: Unfinished;
}

/** The progress of each tab's latest `fill-rows`. It is deleted once the last line is entered. */
export const progressByTab = new WeakMap<Tab, Progress>();
