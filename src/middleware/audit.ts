import type { Site } from '../bootstrap/site';
import type { Caller } from '../contract/caller';
import { messageOf, type ErrorCode } from '../contract/errors';
import { JOURNAL_MARK, type JournalEntry } from '../contract/journal';
import { shellWord } from '../contract/shell-word';
import { categoryOf } from '../contract/verbs';
import type { Host } from './host';
import type { AuditEvent, CommandEvent } from './types';

const REFUSALS: ErrorCode[] = [
  'COMMAND_REFUSED',
  'COMMAND_TOO_LARGE',
  'CONFIG_INVALID',
  'POLICY_DENIED',
  'POLICY_UNENFORCEABLE',
  'ORIGIN_BLOCKED',
  'SECRET_REFUSED',
  'FAST_PATH_REQUIRED',
];

export function emit(host: Host, event: AuditEvent): void {
  const auditor = host.auditor();
  if (!auditor) return;
  (async () => auditor(event))().catch((error: unknown) =>
    host.logger.warn(`A listener of ${event.type} failed: ${messageOf(error)}`),
  );
}

function parseEntries(lines: string): JournalEntry[] {
  return lines.split('\n').flatMap((line) => {
    try {
      const entry = JSON.parse(line) as JournalEntry;
      return Array.isArray(entry.origins) && Array.isArray(entry.blocked) ? [entry] : [];
    } catch {
      return [];
    }
  });
}

/**
 * Takes an audited call's journal off the end of its output. Only when it is not there (a timeout, cut output,
 * the agent's own exit trap) does fetching it cost a round trip.
 */
export async function takeJournal(
  output: string,
  site: Site,
  caller: Caller,
): Promise<{ output: string; entries: JournalEntry[] }> {
  const trailer = new RegExp(`\\n?${JOURNAL_MARK}${caller.call} (.*)\\n?`);
  const found = trailer.exec(output);
  if (found)
    return {
      output: output.replace(trailer, ''),
      entries: parseEntries(found[1].replaceAll('\t', '\n')),
    };
  const file = shellWord(site.layout.journal(caller.call));
  try {
    return {
      output,
      entries: parseEntries((await site.sandbox.execute(`cat ${file} && rm ${file}`)).output),
    };
  } catch {
    return { output, entries: [] };
  }
}

/** Stands in for the journal of a call that never reached the launcher. An unknown word could be typed text. */
export function unreachedEntries(verbs: string[], code?: ErrorCode): JournalEntry[] {
  return (verbs.length ? verbs : ['']).map((verb) => ({
    verb: categoryOf(verb) ? verb : '',
    ok: false,
    code,
    origins: [],
    blocked: [],
  }));
}

export function summarize(
  entries: JournalEntry[],
): Pick<CommandEvent, 'verbs' | 'origins' | 'outcome' | 'refused' | 'blocked' | 'code'> {
  const refused = entries.flatMap(({ verb, code }) =>
    code && REFUSALS.includes(code) ? [{ verb: verb || undefined, code }] : [],
  );
  return {
    verbs: entries.map(({ verb }) => verb).filter(Boolean),
    origins: [...new Set(entries.flatMap(({ origins }) => origins))],
    outcome: refused.length ? 'refused' : entries.every(({ ok }) => ok) ? 'ok' : 'failed',
    refused,
    blocked: entries.flatMap(({ blocked }) => blocked),
    code: entries.find(({ code }) => code)?.code,
  };
}
