import { digest } from '../secrets/digest';
import type { ErrorCode } from '../text/error-codes';
import type { ViewLink } from './live-view';

/**
 * The journal tells the host what a shell call did. It is a file with one JSON entry per line.
 * enter.sh prints it after the call's output, prefixed with this marker and the call's random id. A
 * page knows neither the file nor the id, so it cannot forge an entry.
 */
export const JOURNAL_MARK = '::playwright-cli-audit::';

/** Output this long is always followed by a journal, so the host can tell it was not truncated. */
export const LONG_OUTPUT_CHARS = 16_000;

export interface BlockedRequest {
  /** Host and port; never a path or a query. */
  origin: string;
  rule: string;
}

export const MAX_SHARED_BYTES = 25 * 1024 * 1024;

export interface SharedFile {
  name: string;
  /** `path` is the agent's file. `copy` cannot be changed by the rest of the shell call. */
  path: string;
  copy: string;
}

export interface LoginStep {
  step: 'remember' | 'restore' | 'forget';
  /** Entries of `rememberLogins`. */
  sites: string[];
}

/**
 * What one `playwright-cli` run did. Audited fields contain no page text, input or query string.
 */
export interface JournalEntry {
  pid?: string;
  /** Set when an invocation starts. A later entry with the same `pid` replaces this one. */
  unfinished?: boolean;
  /** Empty for an unknown verb, since that word could be private text. */
  verb: string;
  ok: boolean;
  code?: ErrorCode;
  origins: string[];
  blocked: BlockedRequest[];
  /** For the host's log. */
  warning?: string;
  /** The path of an image to attach to the next model call. */
  picture?: string;
  /** A file for the host to deliver to the user. */
  shared?: SharedFile;
  /** Notes that must reach the model even if the agent redirected the command's output. */
  notices?: string[];
  /** A live view link for the host to serve. */
  link?: ViewLink;
  logins?: LoginStep[];
  /** Ids of lines where only our own wording matches a secret. The host does not mask them. */
  ownLines?: string[];
}

export function lineId(line: string): string {
  return digest(line, 10);
}
