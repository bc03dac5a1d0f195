import { TIMED_OUT, within } from '../../system/waiting';
import { settle, type SettleOptions, type WatchedTab } from '../settle/settle';
import type { Settlement } from '../settle/settlement';

/**
 * One command's exclusive use of a tab, and its only way to tell the tab's watchers about an
 * action. It ends with the command, so work that outlives the command cannot disturb the next one.
 */
export class Lease {
  private readonly ending = new AbortController();
  private isWatching = false;

  constructor(private readonly tab: WatchedTab) {}

  get hasEnded(): boolean {
    return this.ending.signal.aborted;
  }

  /** Attributes requests that start from now on to the action. */
  watchNetwork(): void {
    this.ending.signal.throwIfAborted();
    this.isWatching = true;
    this.tab.network.begin();
  }

  /** Does the same for work inside the page. Returns false if the page does not respond in time. */
  async watchPage(timeoutMs: number): Promise<boolean> {
    this.ending.signal.throwIfAborted();
    this.isWatching = true;
    const asking = this.tab.watch.ask('begin').catch(() => undefined);
    return (await within(timeoutMs, asking)) !== TIMED_OUT;
  }

  /** Waits for the work that the action started. The caller must handle `pending` too. */
  settle(options: SettleOptions): Promise<Settlement> {
    return settle(this.tab, options, this.ending.signal);
  }

  /** Gives the page time to react. It proves nothing, so the caller must check the page afterwards. */
  async letPageReact(timeoutMs: number): Promise<void> {
    await this.settle({ timeoutMs, loadTimeoutMs: timeoutMs, expectsEffect: false });
  }

  atEnd(cleanUp: () => void): void {
    this.ending.signal.addEventListener('abort', cleanUp);
  }

  stopWatching(): void {
    if (!this.isWatching) return;
    const { tab } = this;
    this.isWatching = false;
    tab.network.end();
    // If a dialog is open, the action continues when it is answered, so keep watching the page.
    if (!tab.closed && !tab.hasModal) tab.watch.endSoon();
  }

  end(): void {
    this.stopWatching();
    this.ending.abort();
  }
}
