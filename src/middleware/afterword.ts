import { Failure } from '../shared/text/errors';
import type { JournalEntry } from '../shared/protocol/journal';
import type { Mask } from '../shared/secrets/mask';
import { print } from '../shared/text/print';
import { lines, own, quoted, text, type Wording } from '../shared/text/text';
import { shellStatus } from './shell-result';

/** What the host adds to a shell call's output, so that no pipe and no cut can keep it from the model. */

const MAX_REASON_CHARS = 2_000;

export interface Afterword {
  entries: JournalEntry[];
  /** For each file that was shared. */
  handedOver: (Wording | Failure)[];
  /** The person's, for a no. */
  reason?: string;
}

export function withAfterword(
  output: string,
  { entries, handedOver, reason }: Afterword,
  mask: Mask,
): string {
  const notices = new Set(entries.flatMap((entry) => entry.notices ?? []));
  const untold = [...notices].filter((notice) => !output.includes(notice));
  const additions = [
    ...untold.map((notice) => text`- ${own(notice)}`),
    ...handedOver.map((result) => (result instanceof Failure ? result.text : result)),
    ...(reason ? [text`The user's reason: ${quoted(reason, { maxChars: MAX_REASON_CHARS })}`] : []),
  ];
  if (!additions.length) return output;

  const hasFailed = handedOver.some((result) => result instanceof Failure);
  const status = hasFailed && shellStatus(output) === 0 ? 'Exit code 1' : '';
  return `${[status, output.trimEnd(), print(lines(additions), { mask })].filter(Boolean).join('\n')}\n`;
}
