import type { LoginStep, SharedFile } from '../../shared/protocol/journal';
import type { ViewLink } from '../../shared/protocol/live-view';
import type { AgentError } from '../../shared/text/errors';
import { lines, text, type Wording } from '../../shared/text/text';
import type { CommandRequest } from './request';

export interface Section {
  /** Without one, the body is printed bare. */
  title?: string;
  body: Wording;
  /** The language of a code fence around the body. */
  fence?: string;
  /** Its name under `--json`. A section without one is left out of `--json` and `--raw`. */
  key?: string;
  /** What `--json` prints in place of the body. Any `Text` in it is outside text. */
  json?: unknown;
}

/** A few words about a browser as a whole, and the same facts for `--json`. */
export interface Summary {
  text: Wording;
  fields: object;
}

/** What a command came to. Its text, exit code, audit entry and log line all follow from this. */
export interface Outcome {
  /** The verb's own work ran to its end, even if the command then failed. */
  ran: boolean;
  /** It stopped partway. The command that finishes its work is the one to replay. */
  isUnfinished?: boolean;
  summary?: Summary;
  sections: Section[];
  notes: Wording[];
  error?: AgentError;
  /** The path of a picture to put before the model. */
  picture?: string;
  /** A file for the person, which the host is to hand over. */
  shared?: SharedFile;
  /** Those of its notes that must reach the model even if the output does not. */
  notices?: Wording[];
  /** A link to the live view, which the host is to serve. */
  link?: ViewLink;
  /** For the audit. */
  logins?: LoginStep[];
  /** For a command that ran another program. Otherwise it is 1 with an error, and 0 without. */
  exitCode?: number;
  /** What stock's client printed, which is in the right format already. */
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

/** With `--quiet`, a success has only its notes. */
export function asAsked(outcome: Outcome, { flags }: Pick<CommandRequest, 'flags'>): Outcome {
  const isQuiet = flags.quiet && !exitCodeOf(outcome);
  return isQuiet ? { ...outcome, summary: undefined, sections: [], printed: undefined } : outcome;
}

export const CODE_TITLE = 'Ran Playwright code';

export function isCodeSection({ title }: Section): boolean {
  return title === CODE_TITLE;
}
