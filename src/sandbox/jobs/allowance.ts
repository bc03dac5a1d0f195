/** Lets one row's approved writes leave the browser, each once. */
import type { Settings } from '../../shared/protocol/settings';
import type { Call } from '../actions/call';
import { readBody } from '../browser/network/body-fields';
import type { WaitingWrite } from '../browser/network/write-guard';
import { destinationOf } from '../command/origin-policy';
import { isCovered } from '../command/write-policy';
import type { Job, JobStep, Values } from '../session/jobs';
import type { EffectWrite } from '../session/steps';
import { type ExpectedWrite, expectedWritesOf, isExpected } from './expected-writes';

/** The record of a write is less exact than the request. If this misjudges one, the guard still holds it. */
function needsYes({ policy }: Settings, { url, fields }: EffectWrite): boolean {
  const destination = destinationOf(url);
  const lists = policy.writes?.confirmed ?? [];
  return destination !== undefined && isCovered(lists, destination, new URL(url), [{ fields }]);
}

/** For each step, the writes of its example that `confirmWrites` would hold. */
export function guardedWritesOf(job: Job, settings: Settings): Map<JobStep, ExpectedWrite[]> {
  const writesOf = ({ effect }: JobStep): EffectWrite[] =>
    effect.writes.filter((write) => needsYes(settings, write));
  return new Map(job.steps.map((step) => [step, expectedWritesOf(job, writesOf(step))]));
}

export class Allowance {
  private readonly unused: ExpectedWrite[] = [];

  constructor(
    private readonly call: Call,
    private readonly values: { example: Values; row: Values },
  ) {}

  /** A step's writes are allowed from its start until the row ends, since a page may send late. */
  add(writes: ExpectedWrite[] = []): void {
    this.unused.push(...writes);
  }

  async during<T>(work: () => Promise<T>): Promise<T> {
    const approvers = this.call.browser.writes?.approvers;
    const approver = (write: WaitingWrite): Promise<boolean> => this.take(write);
    approvers?.add(approver);
    try {
      return await work();
    } finally {
      approvers?.delete(approver);
      this.unused.length = 0;
    }
  }

  private async take({ agent, method, url, headers, shownBody }: WaitingWrite): Promise<boolean> {
    const { browser, caller } = this.call;
    if (agent !== caller.agent) return false;
    const sizeOfFile = (name: string): number | undefined => browser.typed.sizeOfFile(name);
    const body = await readBody({ headers, body: shownBody }, { sizeOfFile });
    const actual = { method, url, fields: [...body.fields, ...new URL(url).searchParams] };
    const index = this.unused.findIndex((each) => isExpected(each, actual, this.values));
    if (index >= 0) this.unused.splice(index, 1);
    return index >= 0;
  }
}
