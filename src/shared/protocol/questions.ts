/** What the host and a sandbox say to each other when the person in the chat is asked something. */
import type { ViewLink } from './live-view';

export type QuestionKind = 'confirm' | 'handover';

/** The daemon's record of an action that waits for a yes. Secrets are masked in it. */
export interface HeldAction {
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
  /** Present when requests wait, and no control. */
  writes?: HeldWrite[];
}

export interface HeldWrite {
  id: string;
  method: string;
  url: string;
  /** A field without a name is the whole body. */
  fields: [name: string, value: string][];
  /** So many more are not listed. */
  moreFields: number;
  /** The browser does not show some of the body, which comes from a file or a stream. */
  hasUnseenPart?: boolean;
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
