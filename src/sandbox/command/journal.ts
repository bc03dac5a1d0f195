import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Caller } from '../../contract/caller';
import { ADMIN_CODES } from '../../contract/error-codes';
import { Failure } from '../../contract/errors';
import { lineId, LONG_OUTPUT_CHARS, type JournalEntry } from '../../contract/journal';
import type { StateLayout } from '../../contract/layout';
import { NO_MASK, type Mask } from '../../contract/mask';
import { print } from '../../contract/print';
import type { Output } from '../session/wire';
import { exitCodeOf, type Outcome } from './outcome';

export type Traffic = Pick<JournalEntry, 'origins' | 'blocked'>;

const NO_TRAFFIC: Traffic = { origins: [], blocked: [] };
const MAX_WARNING_CHARS = 600;

/** Rendering has masked all outside text, so what still spells a secret is our own words. */
function ownLinesIn({ stdout, stderr = '' }: Output, mask: Mask): string[] {
  if (mask === NO_MASK) return [];
  const printedLines = new Set(`${stdout}\n${stderr}`.split('\n'));
  return [...printedLines].filter((line) => mask(line) !== line).map(lineId);
}

/** Tells the host about one invocation. Without an audit, it writes only what the host must act on. */
export class Journal {
  constructor(
    private readonly state: StateLayout,
    private readonly caller: Caller,
    private readonly verb: string,
  ) {}

  /** This entry stands for the invocation if the shell call ends before it does. */
  begin(): void {
    if (this.caller.audited) this.append({ ok: false, unfinished: true, ...NO_TRAFFIC });
  }

  end(outcome: Outcome, output: Output, mask: Mask, traffic = NO_TRAFFIC): void {
    const failure = outcome.error instanceof Failure ? outcome.error : undefined;
    const needsAdmin = failure && ADMIN_CODES.includes(failure.code);
    const ownLines = ownLinesIn(output, mask);
    const isLong = output.stdout.length >= LONG_OUTPUT_CHARS;
    if (
      !this.caller.audited &&
      !needsAdmin &&
      !ownLines.length &&
      !isLong &&
      !outcome.picture &&
      !outcome.link
    )
      return;
    this.append({
      ok: exitCodeOf(outcome) === 0,
      code: failure?.code,
      origins: traffic.origins.map((origin) => mask(origin)),
      blocked: traffic.blocked.map(({ origin, rule }) => ({ origin: mask(origin), rule })),
      warning: needsAdmin ? print(failure.text, { mask }).slice(0, MAX_WARNING_CHARS) : undefined,
      picture: outcome.picture,
      link: outcome.link,
      ownLines: ownLines.length ? ownLines : undefined,
    });
  }

  private append(facts: Omit<JournalEntry, 'pid' | 'verb'>): void {
    const entry: JournalEntry = { pid: this.caller.pid, verb: this.verb, ...facts };
    const file = this.state.journal(this.caller.call);
    try {
      mkdirSync(dirname(file), { recursive: true });
      appendFileSync(file, `${JSON.stringify(entry)}\n`);
    } catch {
      // The host then reports the verbs that it read from the command.
    }
  }
}
