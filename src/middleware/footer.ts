import { Failure } from '../shared/text/errors';
import type { JournalEntry } from '../shared/protocol/journal';
import type { Mask } from '../shared/secrets/mask';
import { print } from '../shared/text/print';
import { lines, own, quoted, text, type Wording } from '../shared/text/text';
import { shellStatus } from './shell-result';

/**
 * The footer that the host appends to a shell call's output. No pipe, redirect or truncation in the
 * sandbox can hide it from the model.
 */

const MAX_REASON_CHARS = 2_000;

export interface Footer {
  entries: JournalEntry[];
  /** One message or failure for each shared file. */
  shareResults: (Wording | Failure)[];
  /** The reason that the person gave for rejecting an action. */
  reason?: string;
}

export function withFooter(
  output: string,
  { entries, shareResults, reason }: Footer,
  mask: Mask,
): string {
  const notices = new Set(entries.flatMap((entry) => entry.notices ?? []));
  const missingNotices = [...notices].filter((notice) => !output.includes(notice));
  const additions = [
    ...missingNotices.map((notice) => text`- ${own(notice)}`),
    ...shareResults.map((result) => (result instanceof Failure ? result.text : result)),
    ...(reason ? [text`The user's reason: ${quoted(reason, { maxChars: MAX_REASON_CHARS })}`] : []),
  ];
  if (!additions.length) return output;

  const hasFailed = shareResults.some((result) => result instanceof Failure);
  const status = hasFailed && shellStatus(output) === 0 ? 'Exit code 1' : '';
  return `${[status, output.trimEnd(), print(lines(additions), { mask })].filter(Boolean).join('\n')}\n`;
}
