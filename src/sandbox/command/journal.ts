import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Caller } from '../../shared/protocol/caller';
import { ADMIN_CODES } from '../../shared/text/error-codes';
import { Failure } from '../../shared/text/errors';
import { type JournalEntry, lineId, LONG_OUTPUT_CHARS } from '../../shared/protocol/journal';
import type { StateLayout } from '../../shared/protocol/layout';
import { type Mask, NO_MASK } from '../../shared/secrets/mask';
import { print } from '../../shared/text/print';
import type { Output } from '../session/wire';
import { takeFaults } from '../system/faults';
import { exitCodeOf, type Outcome } from './outcome';

export type Traffic = Pick<JournalEntry, 'origins' | 'blocked'>;

const NO_TRAFFIC: Traffic = { origins: [], blocked: [] };
const MAX_WARNING_CHARS = 600;

/** Outside text is already masked, so any line that still matches a secret is our own wording. */
function ownLinesIn({ stdout, stderr = '' }: Output, mask: Mask): string[] {
  if (mask === NO_MASK) return [];
  const printedLines = new Set(`${stdout}\n${stderr}`.split('\n'));
  return [...printedLines].filter((line) => mask(line) !== line).map(lineId);
}

function unlessEmpty<Item>(list: Item[] | undefined): Item[] | undefined {
  return list?.length ? list : undefined;
}

/** Reports one invocation to the host. With auditing off, only what the host must act on. */
export class Journal {
  constructor(
    private readonly state: StateLayout,
    private readonly caller: Caller,
    private readonly verb: string,
  ) {}

  /** Writes a placeholder entry, in case the shell call ends before the invocation does. */
  begin(): void {
    if (this.caller.audited) this.append({ ok: false, unfinished: true, ...NO_TRAFFIC });
  }

  end(outcome: Outcome, output: Output, mask: Mask, traffic = NO_TRAFFIC): void {
    const failure = outcome.error instanceof Failure ? outcome.error : undefined;
    const needsAdmin = failure && ADMIN_CODES.includes(failure.code);
    const warnings = [...(needsAdmin ? [print(failure.text, { mask })] : []), ...takeFaults()];
    const ownLines = ownLinesIn(output, mask);
    const forHost = {
      warning: mask(warnings.join('\n')).slice(0, MAX_WARNING_CHARS) || undefined,
      picture: outcome.picture,
      shared: outcome.shared,
      link: outcome.link,
      notices: unlessEmpty(outcome.notices?.map((notice) => print(notice, { mask }))),
      ownLines: unlessEmpty(ownLines),
    };
    const isLong = output.stdout.length >= LONG_OUTPUT_CHARS;
    if (!this.caller.audited && !isLong && !Object.values(forHost).some(Boolean)) return;
    this.append({
      ok: exitCodeOf(outcome) === 0,
      code: failure?.code,
      origins: traffic.origins.map((origin) => mask(origin)),
      logins: unlessEmpty(outcome.logins),
      blocked: traffic.blocked.map(({ origin, rule }) => ({ origin: mask(origin), rule })),
      ...forHost,
    });
  }

  private append(facts: Omit<JournalEntry, 'pid' | 'verb'>): void {
    const entry: JournalEntry = { pid: this.caller.pid, verb: this.verb, ...facts };
    const file = this.state.journal(this.caller.call);
    try {
      mkdirSync(dirname(file), { recursive: true });
      appendFileSync(file, `${JSON.stringify(entry)}\n`);
    } catch {
      // Without a journal, the host reports the verbs that it parsed from the command.
    }
  }
}
