/** The messages between the host and the sandbox for asking the person in the chat. */
import type { ViewLink } from './live-view';

export type QuestionKind = 'confirm' | 'handover';

/** The daemon's record of an action that is held for approval. Secrets in it are masked. */
export interface HeldAction extends Partial<WritesCard> {
  verb: string;
  action: string;
  control?: string;
  /** The origin of the control's frame, then the page's if it differs. */
  origins: string[];
  values: [label: string, value: string][];
  /** The text of the row, dialog or form around the control. */
  around?: string;
  tickedRows?: string[];
  totals?: string[];
  pageTitle?: string;
  /** Present if the held action is a `job-run`. */
  job?: JobCard;
}

/** In its steps and writes, `{name}` stands for a row's value. */
export interface JobCard {
  name: string;
  file?: string;
  /** `--again`: the rows are sent even if they were sent before. */
  isAgain: boolean;
  steps: { verb: string; args: string[]; flags: string[] }[];
  writes: JobCardWrite[];
  /**
   * True if `confirmWrites` is on, so that any write beyond `writes` is held. Otherwise `writes`
   * only shows what the example sent.
   */
  limitsWrites: boolean;
  columns: string[];
  rowCount: number;
  /** As many rows as fit on the card. */
  rows: { line: number; cells: string[] }[];
  sums: [column: string, sum: string][];
}

export interface JobCardWrite {
  method: string;
  url: string;
  fields: [name: string, value: string][];
  moreFields: number;
  /** The names of the fields whose values the page chooses. The approval does not fix them. */
  setByPage: string;
}

/**
 * The card's content when network writes are held, rather than a press. A write is removed once it
 * is no longer held.
 */
export interface WritesCard {
  writes: HeldWrite[];
  requests: HeldRequest[];
  causes: HeldCause[];
  changes: HeldChange[];
}

export interface HeldWrite {
  id: string;
  /**
   * `request` and `cause` index the card's lists. A write that the page started by itself has no
   * cause.
   */
  request: number;
  cause?: number;
  /** The id of the first byte-identical write. */
  sameAs: string;
  /** This write's values for its request's `columns`. */
  cells: string[];
}

/** What a group of similar writes has in common. */
export interface HeldRequest {
  method: string;
  url: string;
  /** A field without a name is the whole body. */
  fields: [name: string, value: string][];
  /** Counts of the fields that are not listed: those that did not fit, tokens, and blank ones. */
  moreFields: number;
  tokenCount: number;
  blankCount: number;
  /** The names of the blank fields. Empty for an HTML form, which always sends its blank fields. */
  blankNames: string;
  /** The fields in which the writes differ. `/` is the path. */
  columns: string[];
  moreColumns: number;
  /** Part of the body comes from a file or a stream, which the browser does not expose. */
  hasUnseenPart: boolean;
  packing?: { name: string; isUnpacked: boolean; maxMb: number };
}

/** The action that triggered a write, and the row or text around its target. */
export interface HeldCause {
  action: string;
  row: string;
  beside: string;
  tickedRows: string[];
  /** The action that opened the dialog or menu in which this one took place. */
  earlier?: HeldCause;
}

/** A field that the agent has changed. */
export interface HeldChange {
  label: string;
  row?: string;
  value: string;
  before: string;
  /** How the field was matched to a write. Absent if it could not be. */
  tie?: {
    state: 'sent' | 'differs' | 'unproved';
    writeId: string;
    /** The names of the matching fields in the request. */
    names: string;
    /** The value in the request. Absent if it is exactly `value`. */
    sentAs?: string;
  };
}

/** Only `yes` approves. `busy` means that another question was open. */
export type Answer = 'yes' | 'no' | 'cannot ask' | 'busy';

/** `key` identifies a tool call, and stays the same when a paused call is rerun. */
export type QuestionRequest =
  | { step: 'ask'; kind: QuestionKind; key: string }
  | { step: 'answer'; key: string; answer: Answer; reason?: string }
  /** Binds an answer that was given in advance to the current shell call. */
  | { step: 'use'; key: string };

/** With neither `held` nor `link`, there is nothing to ask. */
export interface Question {
  /** False when a paused call is rerun. */
  isNew: boolean;
  held?: HeldAction;
  link?: ViewLink;
}

export interface Reply {
  answer: Answer;
  /** The person's reason for a no. */
  reason?: string;
}
