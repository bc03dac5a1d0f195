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

/** A browser that has just started is about to get the command that it was started for. */
const STARTING_GRACE_MS = 5_000;
const CHECK_EVERY_MS = 1_000;
/** A browser that works gives its cookies at once. */
const COOKIES_PATIENCE_MS = 5_000;
const SAVE_MARGIN_MS = 10_000;

/** The admin's limit, or the agent's own `--idle-timeout` if that is shorter. */
export function idleLimitMs({ settings }: Deployment, launch: Launch | undefined): number {
  const agentsLimitMs = Number(launch?.flags['idle-timeout']) || Infinity;
  return Math.min(settings.idleTimeoutSec * 1000, agentsLimitMs);
}

/** Decides when the daemon ends: never during a command or a download, unless it is told to stop. */
export class Lifetime {
  isEnding = false;
  private runningCommands = 0;
  private readonly startedAt = Date.now();
  private lastCommandAt?: number;
  /** An attached browser is someone else's, and is not saved. */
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

  /** Nobody has opened this browser yet, so it takes no command. */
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

  /** Call it once the endpoint file holds `token`. */
  watch(token: string): void {
    setInterval(() => {
      if (this.isEnding) return;
      const { idleMs } = this;
      // With its state directory gone, nobody can reach this daemon, and another may take its place.
      if (this.session.endpoint?.token !== token) this.exit();
      else if (this.isSpare) this.endIfUnwanted();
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

  /** Its output links to the videos, which are complete only now. */
  async end(login: 'save' | 'discard'): Promise<Output> {
    const { saved } = this.browser;
    this.isEnding = true;
    remove(this.session.file('endpoint'));
    const cutDownloads = this.browser.downloads.names;
    const problem = this.isOurs ? await this.save(login).catch(messageOf) : undefined;
    saved.stop();
    const videoLinks = ((await this.videos?.finish()) ?? [])
      .map((path) => `- [Video](${path})`)
      .join('\n');
    if (login === 'save') {
      if (problem)
        saved.addNote(`The latest changes to the login could not be saved (${problem}).`);
      if (videoLinks) saved.addNote(`The videos until then are complete:\n${videoLinks}`);
      for (const name of cutDownloads) saved.addNote(`The download of ${name} was cut short.`);
    }
    setImmediate(() => this.exit());
    return { exitCode: 0, stdout: videoLinks };
  }

  /** Resolves to the problem, if it does not end in time. */
  private async save(login: 'save' | 'discard'): Promise<string | undefined> {
    const { saved, stock } = this.browser;
    const isAlive = (await within(COOKIES_PATIENCE_MS, stock.context.cookies())) !== TIMED_OUT;
    if (!isAlive) return 'the browser did not answer';
    const saving = login === 'save' ? saved.saveAll() : saved.saveWhatLasts();
    return (await within(deadlineMs('STORAGE') + SAVE_MARGIN_MS, saving)) ?? undefined;
  }

  private endIfUnwanted(): void {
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
