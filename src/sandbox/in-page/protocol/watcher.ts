/** The event that the daemon uses to reach the watcher, so that we add no global to the page. */
export const CHANNEL = 'agentxin-playwright-watch';

/**
 * A media query that matches under a CSP `sandbox`. There the browser runs no timer or listener,
 * and logs an error for each.
 */
export const NO_SCRIPTS = '(scripting: none)';

/**
 * The inspector dispatches this event. The watcher replies with an event on each element that it
 * has a new note about.
 */
export const ASK_FOR_NOTES = 'agentxin-playwright-handover';
/**
 * What the watcher notes about an element: its listeners, its shadow root, or that it was a
 * password field.
 */
export const NOTE_KINDS = [
  'pressed',
  'keys',
  'input',
  'leaving',
  'open host',
  'closed host',
  'shown password',
] as const;
export type NoteKind = (typeof NOTE_KINDS)[number];

export function noteEvent(kind: NoteKind): string {
  return `${ASK_FOR_NOTES} ${kind}`;
}

/** Unfinished work that the current action started. */
export interface Pending {
  /** Empty if the work is not worth reporting to the agent. */
  label: string;
  /**
   * If true, settling waits for this work. Other work gets only as long as stock's fixed sleeps
   * would give it.
   */
  sureToEnd: boolean;
  dueInMs?: number;
}

/** A copy of a document at the moment it was printed. */
export interface Printout {
  title: string;
  url: string;
  html: string;
}

/** A field that failed the browser's validation and so blocked its form, with the message. */
export interface InvalidField {
  label: string;
  message: string;
  hasFocus: boolean;
}

export interface PageReport {
  /** Changes with every new document. */
  document: number;
  title?: string;
  /** The page may offer WebMCP tools. */
  offersTools?: boolean;
  pending: Pending[];
  /** Something changed during this check, so more may follow. */
  changedJustNow: boolean;
  /** The action has had a visible effect. */
  changed: boolean;
  /** The page has its own timer or transition running, which could still show an effect. */
  ticking: boolean;
  polling: boolean;
  sentWrite: boolean;
  invalidFields?: InvalidField[];
  /** How long ago the action's last request ended; absent when it made none. */
  requestEndedMsAgo?: number;
  /** Requests that the watcher tracks, so that the daemon does not count them too. */
  claimedUrls: string[];
  /**
   * Script URLs of shared workers and worklets. The browser never tells the page that these
   * requests have finished.
   */
  workerUrls?: string[];
  /** What the page has printed since its last report. */
  printed?: Printout[];
  declinedPasskey?: true;
  /** What the page has written to the clipboard since its last report. */
  copied?: string;
}

/**
 * `begin` and `end` start and stop tracking an action, `check` reports after one frame, and `ping`
 * only replies. `fast-forward` is a `check` that first finishes the action's short animations.
 * `put off` and `go on` suspend and resume the page's timeouts (see patience.ts).
 */
export type WatcherRequest =
  'begin' | 'check' | 'fast-forward' | 'end' | 'ping' | 'put off' | 'go on';

export interface StoreSchema {
  name: string;
  keyPath: string | string[] | null;
  indexes: { name: string; keyPath: string | string[]; unique: boolean; multiEntry: boolean }[];
  /** Present for an auto-increment store. */
  nextKey?: number;
}

export interface DatabaseSchema {
  name: string;
  version: number;
  stores: StoreSchema[];
}

/** Some of a store's keys and values, serialised so that their types are kept. */
export interface Batch {
  store: string;
  count: number;
  records: string;
  /** The blobs' content, in base64. */
  blobs: string[];
}

/** The API of indexed-db.ts. It works on the database that was last opened or created. */
export interface IndexedDbCopier {
  open(name: string): Promise<DatabaseSchema>;
  read(next: {
    store: string;
    fromStart: boolean;
    maxChars: number;
  }): Promise<Batch | 'no more' | 'too large'>;
  create(schema: DatabaseSchema): Promise<void>;
  write(batch: Batch): Promise<void>;
  remove(name: string): Promise<void>;
}
