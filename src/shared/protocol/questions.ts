/** What the host and a sandbox say to each other when the person in the chat is asked something. */
import type { ViewLink } from './live-view';

export type QuestionKind = 'confirm' | 'handover';

/** The daemon's record of an action that waits for a yes. Secrets are masked in it. */
export interface HeldAction extends Partial<WritesCard> {
  verb: string;
  action: string;
  control?: string;
  /** The control's own, and then the page's if that is another. */
  origins: string[];
  values: [label: string, value: string][];
  /** The words of the row, dialog or form around the control. */
  around?: string;
  tickedRows?: string[];
  totals?: string[];
  pageTitle?: string;
  /** Present when a whole run of a job waits. */
  job?: JobCard;
}

/** In its steps and writes, `{name}` stands for a row's value. */
export interface JobCard {
  name: string;
  file?: string;
  /** The rows are to be sent even if they were sent before. */
  isAgain: boolean;
  steps: { verb: string; args: string[]; flags: string[] }[];
  writes: JobCardWrite[];
  /** `confirmWrites` holds any other write. Without it, `writes` are only the example's. */
  limitsWrites: boolean;
  columns: string[];
  rowCount: number;
  /** As many as fit. */
  rows: { line: number; cells: string[] }[];
  sums: [column: string, sum: string][];
}

export interface JobCardWrite {
  method: string;
  url: string;
  fields: [name: string, value: string][];
  moreFields: number;
  /** The names of the fields whose values the yes leaves to the page. */
  setByPage: string;
}

/** Present when requests wait, and no control. A write is taken out when it ceases to wait. */
export interface WritesCard {
  writes: HeldWrite[];
  requests: HeldRequest[];
  causes: HeldCause[];
  changes: HeldChange[];
}

export interface HeldWrite {
  id: string;
  /** Indexes into the card's `requests` and `causes`. One that the page has started has no cause. */
  request: number;
  cause?: number;
  /** The id of the first write that has the same bytes. */
  sameAs: string;
  /** Its values in its request's `columns`. */
  cells: string[];
}

/** What like writes have in common. */
export interface HeldRequest {
  method: string;
  url: string;
  /** A field without a name is the whole body. */
  fields: [name: string, value: string][];
  /** So many are not listed: for lack of room, as tokens, and as blanks. */
  moreFields: number;
  tokenCount: number;
  blankCount: number;
  /** Empty for a form, which sends its blanks whether or not they are meant. */
  blankNames: string;
  /** The fields in which the writes differ. `/` is the path. */
  columns: string[];
  moreColumns: number;
  /** The browser does not show some of the body, which comes from a file or a stream. */
  hasUnseenPart: boolean;
  packing?: { name: string; isUnpacked: boolean; maxMb: number };
}

/** An action that has set off a write, and what it was on. */
export interface HeldCause {
  action: string;
  row: string;
  beside: string;
  tickedRows: string[];
  /** The action before its dialog or menu opened. */
  earlier?: HeldCause;
}

/** A field that the agent has changed. */
export interface HeldChange {
  label: string;
  row?: string;
  value: string;
  before: string;
  tie?: {
    state: 'sent' | 'differs' | 'unproved';
    writeId: string;
    /** The request's names for it. */
    names: string;
    /** Absent where the request has the very text of `value`. */
    sentAs?: string;
  };
}

/** Any but `yes` is a no. `busy` means that another question was open. */
export type Answer = 'yes' | 'no' | 'cannot ask' | 'busy';

/** `key` is the same when a paused call is run again, and differs for every other call. */
export type QuestionRequest =
  | { step: 'ask'; kind: QuestionKind; key: string }
  | { step: 'answer'; key: string; answer: Answer; reason?: string }
  /** Applies an answer that was given before the shell call began to that call. */
  | { step: 'use'; key: string };

/** With neither `held` nor `link`, there is nothing to ask. */
export interface Question {
  /** False when a paused call is run again. */
  isNew: boolean;
  held?: HeldAction;
  link?: ViewLink;
}

export interface Reply {
  answer: Answer;
  /** What the person wrote beside a no. */
  reason?: string;
}
