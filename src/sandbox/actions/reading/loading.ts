/**
 * Scrolls or pages a list, and waits for the loading that follows, within the command's deadline.
 */

import { setTimeout as sleep } from 'node:timers/promises';
import { inline, text } from '../../../shared/text/text';
import type { SettleOptions } from '../../browser/settle/settle';
import type { Tab } from '../../browser/tabs/tab';
import { deadlineMs } from '../../system/deadlines';
import { valueOr } from '../../system/waiting';
import type { TabCall } from '../call';
import { RESUME, Incomplete } from './proof/incomplete';
import { RequestLog } from './proof/request-log';

/** Time reserved for the last step, scrolling back and printing the result. */
const DEADLINE_MARGIN_MS = 12_000;
/** How long to wait for a retry, or for a load with no request and no indicator. */
export const SHORT_IDLE_TIMEOUT_MS = 1_200;
const POLL_MS = 150;
const SLOWEST_POLL_MS = 500;
const TIMER_LAG_MS = 100;

/** How long to wait when the page indicates more rows but no request is pending. */
export function longIdleTimeoutMs(): number {
  return deadlineMs('ROWS');
}

export class Loading {
  readonly requests: RequestLog;
  private stopsAt = Infinity;
  /** When the last timer started by our actions is due. Settling waits only for short timers. */
  private timersEndAt = 0;

  constructor(tab: Tab) {
    this.requests = new RequestLog(tab);
  }

  startCommand({ endsAt }: TabCall): void {
    const allowedMs = Math.min(endsAt - Date.now(), deadlineMs('COMMAND'));
    this.stopsAt = Date.now() + allowedMs - Math.min(DEADLINE_MARGIN_MS, allowedMs / 3);
  }

  assertTimeLeft(): void {
    if (Date.now() < this.stopsAt) return;
    const { pending } = this.requests;
    const reason = pending
      ? text`The time ran out while ${inline(pending, { maxChars: 130 })} was pending.`
      : text`The time ran out.`;
    throw new Incomplete(reason, RESUME);
  }

  /**
   * Runs a scroll or a press, and lets the page settle. A page that is still busy afterwards is not
   * an error here, since `waitFor` waits for whatever is pending.
   */
  async act<T>(
    { lease, tab }: TabCall,
    options: SettleOptions,
    work: () => Promise<T>,
  ): Promise<T> {
    await lease.watchPage(deadlineMs('PAGE_BEFORE'));
    lease.watchNetwork();
    this.requests.noteAction();
    const result = await work();
    const leftMs = Math.max(0, this.stopsAt - Date.now());
    await lease.settle({
      ...options,
      timeoutMs: Math.min(options.timeoutMs, leftMs),
      loadTimeoutMs: Math.min(options.loadTimeoutMs, leftMs),
    });
    tab.assertNoModal();
    await this.noteTimers(tab);
    return result;
  }

  private async noteTimers({ page, watch, network }: Tab): Promise<void> {
    if (network.navigatingTo) return;
    const hasFrames = page.frames().length > 1;
    const reports = hasFrames
      ? await valueOr([], deadlineMs('PAGE_AFTER'), watch.ask('check'))
      : [watch.latest];
    for (const { dueInMs } of reports.flatMap((report) => report?.pending ?? []))
      if (dueInMs)
        this.timersEndAt = Math.max(this.timersEndAt, Date.now() + dueInMs + TIMER_LAG_MS);
  }

  /**
   * Polls until `find` returns a value. Resolves to undefined once no request has been pending for
   * `idleTimeoutMs`. With `awaitsTimers`, it also waits for the timers that our actions started.
   */
  async waitFor<T>(
    call: TabCall,
    find: () => Promise<T | undefined>,
    { idleTimeoutMs, awaitsTimers = true }: { idleTimeoutMs: () => number; awaitsTimers?: boolean },
  ): Promise<T | undefined> {
    let busyAt = Date.now();
    for (let pollMs = POLL_MS; ; pollMs = Math.min(1.3 * pollMs, SLOWEST_POLL_MS)) {
      const lookedAt = Date.now();
      const wasBusy = Boolean(this.requests.pending ?? call.tab.network.navigatingTo);
      call.tab.assertNoModal();
      const found = call.tab.network.navigatingTo ? undefined : await find();
      if (found !== undefined) return found;
      // A response is rendered shortly after it arrives.
      if (wasBusy || this.requests.pending) busyAt = Date.now() + POLL_MS;
      const hasFailed = this.requests.failure() !== undefined;
      const waitMs = hasFailed ? Math.min(idleTimeoutMs(), SHORT_IDLE_TIMEOUT_MS) : idleTimeoutMs();
      if (lookedAt >= Math.max(busyAt + waitMs, awaitsTimers ? this.timersEndAt : 0))
        return undefined;
      this.assertTimeLeft();
      await sleep(pollMs, undefined, { signal: call.signal });
    }
  }
}
