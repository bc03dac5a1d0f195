import { messageOf } from '../../contract/errors';
import type { Browser } from '../browser/browser';
import type { Videos } from '../browser/videos';
import type { Session } from '../session/session';
import type { Output } from '../session/wire';
import { remove } from '../system/files';
import { TIMED_OUT, within } from '../system/waiting';

/** A browser that has just started is about to get the command that it was started for. */
const STARTING_GRACE_MS = 5_000;
const SAVE_PATIENCE_MS = 8_000;

/** Decides when the daemon ends: never in the middle of a command, unless it is told to stop. */
export class Lifetime {
  isEnding = false;
  private runningCommands = 0;
  private idleSince?: number;
  private timer?: NodeJS.Timeout;
  /** An attached browser is someone else's, and is not saved. */
  private readonly isOurs: boolean;

  constructor(
    private readonly session: Session,
    private readonly browser: Browser,
    private readonly videos: Videos | undefined,
  ) {
    this.isOurs = session.launch?.mode === 'open';
    browser.stock.context.once('close', () => {
      if (!this.isEnding) remove(session.file('endpoint'));
      this.isEnding = true;
    });
  }

  get idleMs(): number | 'busy' {
    if (this.runningCommands || this.isEnding) return 'busy';
    if (this.idleSince) return Date.now() - this.idleSince;
    return performance.now() > STARTING_GRACE_MS ? performance.now() : 'busy';
  }

  hibernateAfter(idleMs: number): void {
    clearTimeout(this.timer);
    const delayMs = this.idleSince ? idleMs : Math.max(idleMs, STARTING_GRACE_MS);
    this.timer = setTimeout(() => {
      if (!this.runningCommands) void this.end('save');
    }, delayMs);
  }

  /** Stays awake during `work`, and for `idleMs` after it. */
  async keepAwake<T>(idleMs: number, work: () => Promise<T>): Promise<T> {
    this.runningCommands += 1;
    try {
      return await work();
    } finally {
      this.runningCommands -= 1;
      this.idleSince = Date.now();
      this.hibernateAfter(idleMs);
    }
  }

  /** Its output links to the videos, which are complete only now. */
  async end(login: 'save' | 'discard'): Promise<Output> {
    this.isEnding = true;
    remove(this.session.file('endpoint'));
    const saving = this.browser.saved.stop(login === 'save' && this.isOurs);
    const problem = await within(SAVE_PATIENCE_MS, saving).catch(messageOf);
    if (problem)
      console.error(
        `The login could not be saved${problem === TIMED_OUT ? ' in time' : `: ${problem}`}`,
      );
    const videoPaths = (await this.videos?.finish()) ?? [];
    // Stock's daemon closes the browser on this signal.
    setImmediate(() => process.kill(process.pid, 'SIGTERM'));
    return { exitCode: 0, stdout: videoPaths.map((path) => `- [Video](${path})`).join('\n') };
  }
}
