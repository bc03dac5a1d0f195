import { digest } from '../secrets/digest';
import type { ErrorCode } from '../text/error-codes';
import type { ViewLink } from './live-view';

/**
 * The journal is how a sandbox tells the host what a shell call did. It is a file with one JSON
 * entry on each line, which enter.sh prints after the call's output, behind this mark and the
 * call's random id. A page knows neither the file nor the id.
 */
export const JOURNAL_MARK = '::playwright-cli-audit::';

/** Output from this length on is always followed by a journal, which shows the host that none was cut off. */
export const LONG_OUTPUT_CHARS = 16_000;

export interface BlockedRequest {
  /** Host and port; never a path or a query. */
  origin: string;
  rule: string;
}

export const MAX_SHARED_BYTES = 25 * 1024 * 1024;

export interface SharedFile {
  name: string;
  /** The agent's file, and a copy that is safe from the rest of its shell call. */
  path: string;
  copy: string;
}

export interface LoginStep {
  step: 'remember' | 'restore' | 'forget';
  /** Entries of `rememberLogins`. */
  sites: string[];
}

/** What one `playwright-cli` invocation did. What is audited holds no page text, typed text or query string. */
export interface JournalEntry {
  pid?: string;
  /** Written when an invocation starts. A later entry with its `pid` replaces it. */
  unfinished?: boolean;
  /** Empty for an unknown word, which could be typed text. */
  verb: string;
  ok: boolean;
  code?: ErrorCode;
  origins: string[];
  blocked: BlockedRequest[];
  /** For the host's log. */
  warning?: string;
  /** The path of a picture for the model's next call. */
  picture?: string;
  /** A file that the host is to hand to the person. */
  shared?: SharedFile;
  /** Notes that must reach the model, wherever the agent has sent the command's output. */
  notices?: string[];
  /** A link that the host is to serve. */
  link?: ViewLink;
  logins?: LoginStep[];
  /** The printed lines in which only our own words spell a secret, so that the host spares them. */
  ownLines?: string[];
}

export function lineId(line: string): string {
  return digest(line, 10);
}
