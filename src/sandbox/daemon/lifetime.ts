import { messageOf } from '../../contract/errors';
import type { Session } from '../session/session';
import type { Output } from '../session/wire';
import { remove } from '../system/files';
import { within } from '../system/waiting';
import type { Browser } from './call';

/** A browser that has just started is about to get the command that it was started for. */
const STARTING_GRACE_MS = 5_000;

/** Decides when the daemon ends: never in the middle of a command, unless it is told to stop. */
export class Lifetime {
  ending = false;
  private busy = 0;
  private idleSince?: number;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly session: Session,
    private readonly browser: Browser,
    /** An attached browser is someone else's: it is neither saved nor closed. */
    private readonly owned: boolean,
    private readonly videos: Promise<string | undefined>[],
  ) {
    browser.stock.context.once('close', () => {
      if (!this.ending) remove(session.file('endpoint'));
      this.ending = true;
    });
  }

  /** -1 while it is busy. */
  get idleMs(): number {
    if (this.busy || this.ending) return -1;
    return this.idleSince
      ? Date.now() - this.idleSince
      : performance.now() > STARTING_GRACE_MS
        ? performance.now()
        : -1;
  }

  sleepAfter(idleMs: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void (this.busy || this.end(true)), idleMs);
  }

  async during<T>(idleMs: number, work: () => Promise<T>): Promise<T> {
    this.busy += 1;
    try {
      return await work();
    } finally {
      this.busy -= 1;
      this.idleSince = Date.now();
      this.sleepAfter(idleMs);
    }
  }

  /** Its output names the videos, which are complete only now. */
  async end(save: boolean): Promise<Output> {
    const { keeper, stock } = this.browser;
    this.ending = true;
    remove(this.session.file('endpoint'));
    await within(
      8_000,
      keeper
        .stop(save && this.owned)
        .catch((error: unknown) =>
          console.error(`The login could not be saved: ${messageOf(error)}`),
        ),
    );
    if (this.owned && this.videos.length)
      await within(8_000, Promise.allSettled(stock.context.pages().map((page) => page.close())));
    const videos = (await within(8_000, Promise.all(this.videos))) ?? [];
    // The stock daemon closes the browser on this signal.
    setImmediate(() => process.kill(process.pid, 'SIGTERM'));
    return {
      exitCode: 0,
      stdout: videos
        .filter(Boolean)
        .map((path) => `- [Video](${path})`)
        .join('\n'),
    };
  }
}
