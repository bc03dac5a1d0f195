/**
 * One action of an agent's, as data. It has the page's words and none of ours, so that it can be
 * shown in any language. Secrets and passwords are masked.
 */
export interface ShownStep {
  /** It counts up within one browser. */
  number: number;
  at: number;
  verb: string;
  parts: StepPart[];
  outcome: 'ok' | 'failed' | 'held';
  /** Why it failed, where that is known. */
  problem?: StepProblem;
  /** The title and the origin of the page that it was on. */
  page?: string;
  site?: string;
  /** The words of the row that its target is in. */
  around?: string;
  /** The writes that it sent, each as a method and an address. */
  requests?: string[];
  /** The title, or else the address, of the page that it led to. */
  opened?: string;
  /** What the page said, in an alert or a dialog. */
  messages?: string[];
  changes?: StepChange[];
  /** So many more changes are not listed. */
  moreChanges?: number;
  /** Steps that earlier releases stored have this text in place of the facts above. */
  detail?: string;
}

/** What a step acted on: an element, or else an address, a key or a file, which has no role. */
export interface StepPart {
  label?: string;
  role?: string;
  /** What a field was given. */
  value?: string;
}

export interface StepChange {
  kind: 'added' | 'changed' | 'removed';
  label?: string;
  value?: string;
  isChecked?: boolean;
  /** The page's complaint about a field. */
  error?: string;
}

export type StepProblem =
  | 'notFound'
  | 'ambiguous'
  | 'disabled'
  | 'readOnly'
  | 'hidden'
  | 'covered'
  | 'dialogOpen'
  | 'unreachable'
  | 'timeout'
  | 'formInvalid'
  | 'writeFailed'
  | 'blocked'
  | 'notApproved'
  | 'personInControl'
  | 'browserLost';
