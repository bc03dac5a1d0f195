import type { Sandbox } from '../bootstrap/sandbox';
import type { Caller } from '../shared/protocol/caller';
import { JOURNAL_MARK, lineId, type JournalEntry } from '../shared/protocol/journal';
import type { StateLayout } from '../shared/protocol/layout';
import type { Mask } from '../shared/secrets/mask';
import { shellWord } from '../shared/text/shell-word';
import { shellStatus } from './shell-result';

export interface CallRecord {
  /** The call's output, with the journal removed. */
  output: string;
  entries: JournalEntry[];
  status: ReturnType<typeof shellStatus>;
  /** The output ended with the journal, which proves that its end was not truncated. */
  hasEnd: boolean;
}

/** Matches any call's id, since a script may contain a copy of an earlier call's prefix. */
const ANY_TRAILER = new RegExp(`(?:^|\\n)${JOURNAL_MARK}[\\da-f]{8} .*\\n?`, 'g');

function parseEntry(line: string): JournalEntry[] {
  try {
    const entry = JSON.parse(line) as JournalEntry;
    return Array.isArray(entry.origins) && Array.isArray(entry.blocked) ? [entry] : [];
  } catch {
    return [];
  }
}

function parseEntries(journal: string): JournalEntry[] {
  const entries = journal.split(/[\t\n]/).flatMap(parseEntry);
  const lastOfEachProcess = new Map(entries.map((entry) => [entry.pid, entry]));
  return entries.filter((entry) => !entry.unfinished || lastOfEachProcess.get(entry.pid) === entry);
}

async function fetchJournal(sandbox: Sandbox, path: string): Promise<string> {
  const file = shellWord(path);
  try {
    return (await sandbox.execute(`cat ${file} && rm ${file}`)).output;
  } catch {
    return '';
  }
}

/**
 * Splits the journal off the end of a call's output. If it is missing (truncated output, a killed
 * shell, the agent's own exit trap) and the call is audited, it is fetched from the sandbox.
 */
export async function takeJournal(
  text: string,
  caller: Caller,
  { sandbox, state }: { sandbox: Sandbox; state: StateLayout },
): Promise<CallRecord> {
  const output = text.replace(ANY_TRAILER, '');
  const trailer = new RegExp(`^${JOURNAL_MARK}${caller.call} ([^\\n]*)([^]*)`, 'm').exec(text);
  if (trailer)
    return {
      output,
      entries: parseEntries(trailer[1]),
      status: shellStatus(text, trailer[2]),
      hasEnd: true,
    };
  const journal = caller.audited ? await fetchJournal(sandbox, state.journal(caller.call)) : '';
  return { output, entries: parseEntries(journal), status: shellStatus(text), hasEnd: false };
}

/** Masks the output of other programs in the call. Our own lines were masked when rendered. */
export function maskOutput({ output, entries }: CallRecord, mask: Mask): string {
  const ownLines = new Set(entries.flatMap((entry) => entry.ownLines ?? []));
  if (!ownLines.size) return mask(output);
  let masked = '';
  // A secret can span lines, so the lines between two of ours are masked together.
  let between = '';
  for (const line of output.split(/(?<=\n)/)) {
    if (ownLines.has(lineId(line.replace(/\n$/, '')))) {
      masked += mask(between) + line;
      between = '';
    } else {
      between += line;
    }
  }
  return masked + mask(between);
}
