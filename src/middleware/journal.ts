import type { Sandbox } from '../bootstrap/sandbox';
import type { Caller } from '../shared/protocol/caller';
import { JOURNAL_MARK, lineId, type JournalEntry } from '../shared/protocol/journal';
import type { StateLayout } from '../shared/protocol/layout';
import type { Mask } from '../shared/secrets/mask';
import { shellWord } from '../shared/text/shell-word';
import { shellStatus } from './shell-result';

export interface CallRecord {
  /** Without the journal. */
  output: string;
  entries: JournalEntry[];
  status: ReturnType<typeof shellStatus>;
  /** The journal was in the output, so nothing before it was cut off. */
  hasEnd: boolean;
}

/** A copy of an earlier prefix, in a script, prints a line with its own id. */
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
 * Takes a call's journal off the end of its output. Only when an audited call's is not there (cut
 * output, a killed shell, the agent's own exit trap) does fetching it cost a round trip.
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

/** Masks what other programs in the call have printed. Our own lines were masked when they were rendered. */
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
