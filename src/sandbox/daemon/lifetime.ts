import { messageOf } from '../../shared/text/errors';
import type { Browser } from '../browser/browser';
import type { Videos } from '../browser/videos';
import type { Deployment } from '../session/deployment';
import { isHandoverOpen } from '../session/questions';
import type { Launch, Session } from '../session/session';
import type { Output } from '../session/wire';
import { deadlineMs } from '../system/deadlines';
import { remove } from '../system/files';
import { TIMED_OUT, within } from '../system/waiting';

/** A new browser counts as busy for this long, since its first command is on the way. */
const STARTING_GRACE_MS = 5_000;
const CHECK_EVERY_MS = 1_000;
/** A healthy browser returns its cookies at once, so a timeout means that it is hung. */
const COOKIES_TIMEOUT_MS = 5_000;
const SAVE_MARGIN_MS = 10_000;

/** The admin's limit, or the agent's own `--idle-timeout` if that is shorter. */
export function idleLimitMs({ settings }: Deployment, launch: Launch | undefined): number {
  const agentsLimitMs = Number(launch?.flags['idle-timeout']) || Infinity;
  return Math.min(settings.idleTimeoutSec * 1000, agentsLimitMs);
}

/**
 * Decides when the daemon exits. It never exits during a command or a download, unless told to
 * stop.
 */
export class Lifetime {
  isEnding = false;
  private runningCommands = 0;
  private readonly startedAt = Date.now();
  private lastCommandAt?: number;
  /** False for an attached browser, whose state we do not save. */
  private readonly isOurs: boolean;

  constructor(
    private readonly session: Session,
    private readonly browser: Browser,
    private readonly videos: Videos | undefined,
    private idleLimitMs: number,
  ) {
    this.isOurs = !browser.isAttached;
    browser.stock.context.once('close', () => {
      if (!this.isEnding) remove(session.file('endpoint'));
      this.isEnding = true;
    });
  }

  /** The browser was started ahead of `open`, and accepts no command until an `open` claims it. */
  get isSpare(): boolean {
    return this.lastCommandAt === undefined && this.session.isSpare;
  }

  get idleMs(): number | 'busy' {
    if (this.runningCommands || this.isEnding || this.browser.downloads.areWorthWaitingFor)
      return 'busy';
    if (this.browser.writes?.waiting.length) return 'busy';
    if (this.browser.person.isInControl || isHandoverOpen(this.session)) {
      this.lastCommandAt = Date.now();
      return 'busy';
    }
    if (this.lastCommandAt)
      return Date.now() - Math.max(this.lastCommandAt, this.browser.downloads.endedAt);
    const ageMs = Date.now() - this.startedAt;
    return ageMs > STARTING_GRACE_MS ? ageMs : 'busy';
  }

  /** Starts the idle checks. Call this after `token` has been written to the endpoint file. */
  watch(token: string): void {
    setInterval(() => {
      if (this.isEnding) return;
      const { idleMs } = this;
      // The endpoint file is gone or belongs to another daemon, so no client can reach this one.
      if (this.session.endpoint?.token !== token) this.exit();
      else if (this.isSpare) this.endIfSpareExpired();
      else if (idleMs !== 'busy' && idleMs >= this.idleLimitMs) void this.end('save');
    }, CHECK_EVERY_MS);
  }

  /** Stays awake during `work`, and for `limitMs` after it. */
  async keepAwake<T>(limitMs: number, work: () => Promise<T>): Promise<T> {
    this.runningCommands += 1;
    try {
      return await work();
    } finally {
      this.runningCommands -= 1;
      this.lastCommandAt = Date.now();
      this.idleLimitMs = limitMs;
    }
  }

  /** Saves the state and exits. The output links to the videos, which are complete only now. */
  async end(login: 'save' | 'discard'): Promise<Output> {
    const { saved } = this.browser;
    this.isEnding = true;
    remove(this.session.file('endpoint'));
    const unfinishedDownloads = this.browser.downloads.names;
    const problem = this.isOurs ? await this.save(login).catch(messageOf) : undefined;
    saved.stop();
    const videoLinks = ((await this.videos?.finish()) ?? [])
      .map((path) => `- [Video](${path})`)
      .join('\n');
    if (login === 'save') {
      if (problem)
        saved.addNote(`The latest changes to the login could not be saved (${problem}).`);
      if (videoLinks) saved.addNote(`The videos until then are complete:\n${videoLinks}`);
      for (const name of unfinishedDownloads)
        saved.addNote(`The download of ${name} was cut short.`);
    }
    setImmediate(() => this.exit());
    return { exitCode: 0, stdout: videoLinks };
  }

  /** Resolves to a description of the problem, if saving fails or times out. */
  private async save(login: 'save' | 'discard'): Promise<string | undefined> {
    const { saved, stock } = this.browser;
    const isAlive = (await within(COOKIES_TIMEOUT_MS, stock.context.cookies())) !== TIMED_OUT;
    if (!isAlive) return 'the browser did not answer';
    const saving = login === 'save' ? saved.saveAll() : saved.saveWhatLasts();
    return (await within(deadlineMs('STORAGE') + SAVE_MARGIN_MS, saving)) ?? undefined;
  }

  private endIfSpareExpired(): void {
    if (Date.now() - this.startedAt < deadlineMs('SPARE')) return;
    this.session.forget();
    this.exit();
  }

  private exit(): void {
    this.isEnding = true;
    this.browser.saved.stop();
    // Stock's daemon closes the browser on this signal.
    process.kill(process.pid, 'SIGTERM');
    setTimeout(() => process.exit(1), deadlineMs('SILENCE'));
  }
}
