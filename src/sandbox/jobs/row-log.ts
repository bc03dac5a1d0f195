/**
 * What has become of each row of a job, across runs and conversations. It is a file that is only
 * appended to, in which a later line replaces an earlier one with the same id.
 */
import { randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { attempt as tryTo, groupBy, partition, sortBy } from 'es-toolkit';
import { digest } from '../../shared/secrets/digest';
import type { InputRow } from './rows';

export interface RowResult {
  /** A row is logged as `unknown` before its first write, so that is what a crash leaves. */
  outcome: 'done' | 'refused' | 'unknown' | 'not run';
  /** Why it is not done. */
  reason?: string;
  /** The page's message, and the address that the row led to. */
  answer?: string;
  address?: string;
  /** The page reported a refusal, but the server had accepted the write. */
  wasAccepted?: boolean;
}

export interface Attempt extends RowResult {
  id: string;
  key: string;
  at: number;
  /** For a row that was done by hand: the time of its steps. */
  exampleAt?: number;
  repetition?: string;
}

/** One `--again` of one set of rows. It may take several runs. */
interface Repetition {
  id: string;
  rows: string;
  isFinished?: boolean;
}

export interface LoggedRow extends InputRow {
  /** Its key, with its count among equal rows. */
  id: string;
  attempt?: Attempt;
}

/** Such a row is never sent again. */
export function mayBeSaved({ outcome, wasAccepted }: RowResult): boolean {
  return outcome === 'done' || outcome === 'unknown' || wasAccepted === true;
}

export function digestOfRows(rows: InputRow[]): string {
  return digest(rows.map(({ key }) => key).join());
}

/** The first of several equal rows stand for those that were sent. */
function inOrderOfRows(attempts: Attempt[]): Attempt[] {
  const [sent, refused] = partition(attempts, mayBeSaved);
  const [done, doubtful] = partition(sent, ({ outcome }) => outcome === 'done');
  return [...done, ...doubtful, ...refused];
}

export class RowLog {
  private readonly entries = new Map<string, Attempt | Repetition>();
  private repetition?: Repetition;

  /** Read it only under the job's lock. A file that cannot be read is an error, and never an empty log. */
  constructor(private readonly file: string) {
    const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n') : [];
    for (const line of lines) {
      // A crash may have cut a line short, and then what it announced did not happen.
      const [, entry] = tryTo(() => JSON.parse(line) as Attempt | Repetition);
      if (entry) this.entries.set(entry.id, entry);
    }
  }

  get attempts(): Attempt[] {
    return [...this.entries.values()]
      .filter((entry) => 'key' in entry)
      .filter(({ outcome }) => outcome !== 'not run');
  }

  get repetitionId(): string | undefined {
    return this.repetition?.id;
  }

  /** An unfinished repetition of these rows goes on, with or without `--again`. */
  chooseRepetition(rows: InputRow[], isAgain: boolean): void {
    const wanted = digestOfRows(rows);
    const earlier = [...this.entries.values()]
      .filter((entry) => 'rows' in entry)
      .filter((entry) => entry.rows === wanted);
    this.repetition = earlier.find(({ isFinished }) => !isFinished);
    if (isAgain) this.repetition ??= { id: `${wanted}-${earlier.length + 1}`, rows: wanted };
  }

  finishRepetition(): void {
    if (this.repetition) this.append({ ...this.repetition, isFinished: true });
  }

  /** Gives each row its earlier attempt, if it has one. */
  lookUp(rows: InputRow[]): LoggedRow[] {
    const { repetitionId } = this;
    const counted = this.attempts.filter(
      ({ repetition }) => !repetitionId || repetition === repetitionId,
    );
    const byKey = groupBy(counted, ({ key }) => key);
    const ordered = new Map(Object.entries(byKey).map(([key, all]) => [key, inOrderOfRows(all)]));
    const counts = new Map<string, number>();
    return rows.map((row) => {
      const count = counts.get(row.key) ?? 0;
      counts.set(row.key, count + 1);
      return { ...row, id: `${row.key}#${count}`, attempt: ordered.get(row.key)?.[count] };
    });
  }

  /** It is on the disk when this returns. */
  record(row: LoggedRow, result: RowResult): void {
    const { repetition } = this;
    if (repetition && !this.entries.has(repetition.id)) this.append(repetition);
    const id = row.attempt?.id ?? randomUUID();
    row.attempt = { ...result, id, key: row.key, at: Date.now(), repetition: repetition?.id };
    this.append(row.attempt);
  }

  /** The example takes the place of its own earlier record, or of an attempt at its row that was not done. */
  recordExample(key: string, exampleAt: number, result: RowResult): void {
    const { attempts } = this;
    const replaced =
      attempts.find((each) => each.exampleAt === exampleAt) ??
      attempts.find((each) => each.key === key && each.outcome !== 'done');
    this.append({ ...result, id: replaced?.id ?? randomUUID(), key, at: exampleAt, exampleAt });
  }

  private append(entry: Attempt | Repetition): void {
    appendFileSync(this.file, `\n${JSON.stringify(entry)}`, { mode: 0o600, flush: true });
    this.entries.set(entry.id, entry);
  }
}

export function isUntried({ attempt }: LoggedRow): boolean {
  return !attempt || attempt.outcome === 'not run';
}

export function canBeRetried({ attempt }: LoggedRow): boolean {
  return attempt?.outcome === 'refused' && !mayBeSaved(attempt);
}

/** Refused rows are tried again only once all rows have been tried, so that they cannot block the others. */
export function rowsToRun(rows: LoggedRow[]): LoggedRow[] {
  if (rows.some(isUntried)) return rows.filter(isUntried);
  return sortBy(rows.filter(canBeRetried), [({ attempt }) => attempt?.at]);
}
