import type { ErrorCode } from '../shared/text/error-codes';
import { messageOf } from '../shared/text/errors';
import type { JournalEntry } from '../shared/protocol/journal';
import { traitsOf } from '../package/verbs';
import type { Host } from './host';
import type { CallRecord } from './journal';
import type { Actor, AuditEvent, CommandEvent, PersonEvent } from './types';

const REFUSALS: ErrorCode[] = [
  'COMMAND_REFUSED',
  'COMMAND_TOO_LARGE',
  'CONFIG_INVALID',
  'POLICY_DENIED',
  'POLICY_UNENFORCEABLE',
  'ORIGIN_BLOCKED',
  'WRITE_BLOCKED',
  'SECRET_REFUSED',
  'APPROVAL_NEEDED',
  'NOT_APPROVED',
  'PERSON_IN_CONTROL',
  'FAST_PATH_REQUIRED',
];

/** Never rejects: a listener's error is only logged. */
export async function emit(host: Host, event: AuditEvent): Promise<void> {
  try {
    await host.auditor()?.(event);
  } catch (error) {
    host.logger.warn(`A listener of ${event.type} failed: ${messageOf(error)}`);
  }
}

/**
 * Journal entries for a call that never reached the launcher. An unknown verb is blanked, because
 * it could be text that the agent meant to type.
 */
export function unreachedEntries(verbs: string[], code?: ErrorCode): JournalEntry[] {
  return (verbs.length ? verbs : ['']).map((verb) => ({
    verb: traitsOf(verb) ? verb : '',
    ok: false,
    code,
    origins: [],
    blocked: [],
  }));
}

/** `verbs` are the ones that were parsed from the command before it ran. */
export function auditedEntries({ entries, status }: CallRecord, verbs: string[]): JournalEntry[] {
  if (!entries.length && status !== 0) return unreachedEntries(verbs);
  // A timeout is audited as a failure, even if every command before it succeeded.
  return status === 'timed out' ? [...entries, ...unreachedEntries([])] : entries;
}

export function summarize(
  entries: JournalEntry[],
): Pick<CommandEvent, 'verbs' | 'origins' | 'outcome' | 'refused' | 'blocked' | 'code'> {
  const refused = entries.flatMap(({ verb, code }) =>
    code && REFUSALS.includes(code) ? [{ verb: verb || undefined, code }] : [],
  );
  const okOrFailed = entries.every(({ ok }) => ok) ? 'ok' : 'failed';
  return {
    verbs: entries.map(({ verb }) => verb).filter(Boolean),
    origins: [...new Set(entries.flatMap(({ origins }) => origins))],
    outcome: refused.length ? 'refused' : okOrFailed,
    refused,
    blocked: entries.flatMap(({ blocked }) => blocked),
    code: entries.find(({ code }) => code)?.code,
  };
}

export function emitPersonStep(
  host: Host,
  actor: Actor,
  facts: Pick<PersonEvent, 'step'> & Partial<PersonEvent>,
): void {
  void emit(host, {
    type: 'playwright-cli.person',
    ...actor,
    outcome: 'ok',
    origins: [],
    durationMs: 0,
    ...facts,
  });
}
