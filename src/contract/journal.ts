import type { ErrorCode } from './errors';

/** Starts the lines that carry the journal at the end of an audited call's output. See enter.sh. */
export const JOURNAL_MARK = '::playwright-cli-audit::';

export interface BlockedRequest {
  /** Host and port; never a path or a query. */
  origin: string;
  rule: string;
}

/** What one `playwright-cli` invocation did. It holds no typed text and no query string. */
export interface JournalEntry {
  verb: string;
  ok: boolean;
  code?: ErrorCode;
  origins: string[];
  blocked: BlockedRequest[];
}
