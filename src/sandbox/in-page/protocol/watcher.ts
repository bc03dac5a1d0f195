/** The daemon reaches the watcher by an event of this name, so the page gains no property. */
export const CHANNEL = 'agentxin-playwright-watch';

/** It matches under a CSP `sandbox`, where the browser runs no timer or listener, and logs an error for each. */
export const NO_SCRIPTS = '(scripting: none)';

/** The inspector sends this event, and the watcher answers with one on each element that it has news of. */
export const ASK_FOR_NOTES = 'agentxin-playwright-handover';
/** The kinds of listener that an element has, its shadow root, or that it was a password field. */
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

/** Something that the current action set off, and that has not ended. */
export interface Pending {
  /** Empty when it is not worth telling the agent about. */
  label: string;
  /** Such work is waited for. The rest gets the time that stock's sleeps would have given it. */
  sureToEnd: boolean;
  dueInMs?: number;
}

/** A copy of a document at the moment when it was printed. */
export interface Printout {
  title: string;
  url: string;
  html: string;
}

/** A field that has kept its form from being sent, with the browser's message. */
export interface InvalidField {
  label: string;
  message: string;
  hasFocus: boolean;
}

export interface PageReport {
  /** Changes with every new document. */
  document: number;
  title?: string;
  /** It may offer WebMCP tools. */
  offersTools?: boolean;
  pending: Pending[];
  /** Something happened during this very check, so more may follow. */
  changedJustNow: boolean;
  /** The action has had a visible effect. */
  changed: boolean;
  /** The page has a timer or transition of its own that could yet show an effect. */
  ticking: boolean;
  polling: boolean;
  sentWrite: boolean;
  invalidFields?: InvalidField[];
  /** How long ago the action's last request ended; absent when it made none. */
  requestEndedMsAgo?: number;
  /** Requests that the watcher accounts for, so that the daemon need not. */
  claimedUrls: string[];
  /** The scripts of shared workers and worklets, whose end the browser tells only to them. */
  workerUrls?: string[];
  /** What the page has printed since its last report. */
  printed?: Printout[];
  declinedPasskey?: true;
  /** What the page has written to the clipboard since its last report. */
  copied?: string;
}

/** `begin` opens an action's window, `check` waits one frame, `end` closes it, and `ping` only answers. `put off` and `go on` are for patience.ts. */
export type WatcherRequest = 'begin' | 'check' | 'end' | 'ping' | 'put off' | 'go on';

export interface StoreSchema {
  name: string;
  keyPath: string | string[] | null;
  indexes: { name: string; keyPath: string | string[]; unique: boolean; multiEntry: boolean }[];
  /** Present when the store makes its own keys. */
  nextKey?: number;
}

export interface DatabaseSchema {
  name: string;
  version: number;
  stores: StoreSchema[];
}

/** Some of a store's keys and values, as text that keeps their types. */
export interface Batch {
  store: string;
  count: number;
  records: string;
  /** In base64. */
  blobs: string[];
}

/** What indexed-db.ts offers. It works on the database that was last opened or created. */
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
