import type { LoginStep, SharedFile } from '../../shared/protocol/journal';
import type { ViewLink } from '../../shared/protocol/live-view';
import type { AgentError } from '../../shared/text/errors';
import { lines, text, type Wording } from '../../shared/text/text';
import type { CommandRequest } from './request';

export interface Section {
  /** Without a title, the body is printed with no heading. */
  title?: string;
  body: Wording;
  /** The language of a code fence around the body. */
  fence?: string;
  /** The section's key under `--json`. Without one, it is left out of `--json` and `--raw`. */
  key?: string;
  /** What `--json` prints instead of the body. Any `Wording` in it is masked and printed. */
  json?: unknown;
}

/** A short statement about the browser as a whole, with the same facts as fields for `--json`. */
export interface Summary {
  text: Wording;
  fields: object;
}

/** A command's result. Its output, exit code, audit entry and log line all derive from this. */
export interface Outcome {
  /** The verb itself ran to completion, even if a later step failed. */
  ran: boolean;
  /** The verb stopped partway. Replay the command that finishes the work, not this one. */
  isUnfinished?: boolean;
  summary?: Summary;
  sections: Section[];
  notes: Wording[];
  error?: AgentError;
  /** The path of an image to show to the model. */
  picture?: string;
  /** A file for the host to deliver to the user. */
  shared?: SharedFile;
  /** The notes that must reach the model even if the output is redirected. */
  notices?: Wording[];
  /** A live view link for the host to serve. */
  link?: ViewLink;
  /** The remembered logins that were saved, restored or forgotten, for the audit. */
  logins?: LoginStep[];
  /** The exit code of a program that the command ran. Defaults to 1 with an error, otherwise 0. */
  exitCode?: number;
  /** The stock client's output, which is already in the requested format. */
  printed?: Wording;
}

export const STILL_LOADING = text`The page is still loading; the browser is open. Next, run: playwright-cli wait 'text:<what you expect>' --timeout=30000`;

export function done(...sections: Section[]): Outcome {
  return { ran: true, sections, notes: [] };
}

export function failed(error: AgentError): Outcome {
  return { ran: false, sections: [], notes: [], error };
}

export function summarized(words: Wording, fields: object): Outcome {
  return { ...done(), summary: { text: words, fields } };
}

/** A result that is one sentence of ours, without a heading. */
export function notice(sentence: Wording): Outcome {
  return done({ body: sentence, key: 'result' });
}

export function resultSection(...body: Wording[]): Section {
  return { title: 'Result', key: 'result', body: lines(body) };
}

export function exitCodeOf(outcome: Outcome): number {
  return outcome.exitCode ?? (outcome.error ? 1 : 0);
}

/** Applies `--quiet`, which reduces a successful result to its notes. */
export function applyQuiet(outcome: Outcome, { flags }: Pick<CommandRequest, 'flags'>): Outcome {
  const isQuiet = flags.quiet && !exitCodeOf(outcome);
  return isQuiet ? { ...outcome, summary: undefined, sections: [], printed: undefined } : outcome;
}

export const CODE_TITLE = 'Ran Playwright code';

export function isCodeSection({ title }: Section): boolean {
  return title === CODE_TITLE;
}
