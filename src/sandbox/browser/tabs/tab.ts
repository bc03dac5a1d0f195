import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import type { CDPSession, Page, ViewportSize } from 'playwright-core';
import type { Mask } from '../../../shared/secrets/mask';
import { AgentError } from '../../../shared/text/errors';
import { own, text, type Wording } from '../../../shared/text/text';
import type { Look } from '../../snapshot/look';
import type { Stock } from '../../stock/runtime/boot';
import { PageHistory } from '../../stock/runtime/history';
import { pageState, type PageState } from '../../stock/runtime/page-state';
import { valueOr, within } from '../../system/waiting';
import { NotableResponses } from '../network/notable-responses';
import { SentWrites } from '../network/sent-writes';
import { NetworkWatch } from '../settle/network-watch';
import { PageWatch } from '../settle/page-watch';
import { TabSessionStorage } from '../storage/session-storage';
import { AccessWatch } from './access-watch';
import { Lease } from './lease';
import { Looks } from './looks';
import { replay, type SavedSettings } from './replay';
import { ResendGuard } from './resend-guard';

/** The dependencies that all tabs of a browser share. */
export interface TabParts {
  stock: Stock;
  watcherScript: string;
  inspectorScript: string;
  mask: Mask;
  /** While true, requests are not recorded, since they may contain what a person has typed. */
  isPrivate(): boolean;
}

/** A command that may have had an effect on the page. Contains no typed text. */
interface TabAction {
  agent: string;
  verb: string;
  control?: string;
  startedAt: number;
  isRunning: boolean;
}

/** A tab keeps its id when its page is replaced after a freeze, a crash or hibernation. */
export class Tab {
  label?: string;
  closed = false;
  /** The URL to load when a command next needs the page. */
  restoreUrl?: string;
  private urlBeingRestored?: string;
  /** Popups share their opener's window, where only the front tab renders at full speed. */
  sharesWindow = false;
  /** For a popup: the tab that opened it. */
  opener?: Tab;
  /** For a popup: the agent has not been told of it yet. */
  isUntold = false;
  /** Notes for the next result on this tab. */
  readonly pendingNotes: Wording[] = [];
  /**
   * The agents that have not seen the page since it was restored. `shownInTurn` is the turn whose
   * result showed it, since the model reads a result only once that turn is over.
   */
  readonly reloadUnseenBy = new Map<string, { shownInTurn?: string; wasRefused?: boolean }>();
  wasUsedByPerson = false;
  lastAction?: TabAction;
  /** When a command last sent input to the page, and the last overview look before that. */
  lastInput?: { at: number; lookBefore?: Look };
  settings: SavedSettings = [];
  readonly sessionStorage = new TabSessionStorage();
  page!: Page;
  history!: PageHistory;
  watch!: PageWatch;
  network!: NetworkWatch;
  sent!: SentWrites;
  responses!: NotableResponses;
  resendGuard!: ResendGuard;
  looks!: Looks;
  gates!: AccessWatch;
  private firstViewport: ViewportSize | null = null;
  private devtoolsSession?: Promise<CDPSession | undefined>;
  private readonly oneAtATime = pLimit(1);

  constructor(
    readonly id: string,
    public owner: string,
    private readonly parts: TabParts,
  ) {}

  usePage(page: Page): void {
    const { stock, watcherScript, inspectorScript, mask, isPrivate } = this.parts;
    this.page = page;
    this.firstViewport = page.viewportSize();
    this.history = new PageHistory(stock, page, isPrivate);
    this.watch = new PageWatch(page, watcherScript);
    this.network = new NetworkWatch(page);
    this.sent = new SentWrites(page);
    this.responses = new NotableResponses(page);
    this.gates = new AccessWatch(page);
    this.resendGuard = new ResendGuard(page);
    this.looks = new Looks(page, inspectorScript, mask);
    this.devtoolsSession = undefined;
    this.urlBeingRestored = undefined;
    page.once('close', () => {
      if (this.page !== page) return;
      this.closed = true;
      this.looks.forget();
    });
  }

  /** Applies the tab's viewport, session storage and settings to a new page. */
  async applySettings(viewport: ViewportSize | undefined): Promise<void> {
    if (viewport) await this.page.setViewportSize(viewport);
    await this.sessionStorage.preloadAll(this.page, this.sessionStorage.entries);
    this.pendingNotes.push(...(await replay(this.parts.stock, this.settings, this.page)));
  }

  /** Runs the commands on one tab one at a time, in order of arrival. */
  withLease<T>(work: (lease: Lease) => Promise<T>): Promise<T> {
    return this.oneAtATime(async () => {
      const lease = new Lease(this);
      try {
        return await work(lease);
      } finally {
        // End the lease even if the command has been aborted.
        this.parts.stock.stoppable(undefined, () => lease.end());
      }
    });
  }

  get isLeased(): boolean {
    return this.oneAtATime.activeCount > 0;
  }

  /**
   * Call this early: a CDP session opened while a script is stuck in a loop never reaches the page.
   */
  openDevtools(): Promise<CDPSession | undefined> {
    const { context } = this.parts.stock;
    this.devtoolsSession ??= context.newCDPSession(this.page).catch(() => undefined);
    return this.devtoolsSession;
  }

  async interrupt(what: 'Runtime.terminateExecution' | 'Page.stopLoading'): Promise<void> {
    const sending = this.openDevtools().then((session) => session?.send(what));
    await valueOr(undefined, 2_000, sending);
  }

  /** An error counts as a response: only a busy page gives none. */
  async answersWithin(timeoutMs: number): Promise<boolean> {
    const asking = this.watch.ask('ping').catch(() => undefined);
    return (
      (await within(
        timeoutMs,
        asking.then(() => true),
      )) === true
    );
  }

  assertNoModal(): void {
    const [modal] = this.state.modals;
    if (!modal) return;
    const command = modal.isDialog ? 'dialog-accept (or dialog-dismiss)' : 'upload <file>';
    throw new AgentError(text`${modal.description} is open. Run: playwright-cli ${own(command)}`);
  }

  /** The tab's id, and its label if it has one. */
  get name(): Wording {
    return this.label ? text`${own(this.id)} (${this.label})` : own(this.id);
  }

  get url(): string {
    return this.restoreUrl ?? this.urlBeingRestored ?? this.page.url();
  }

  /**
   * Runs a navigation and clears `restoreUrl`. The page is blank until it loads, so `url` still
   * returns the old URL, in case the browser saves or crashes in between.
   */
  async endRestoreWith<T>(navigate: () => Promise<T>): Promise<T> {
    this.urlBeingRestored = this.restoreUrl;
    this.restoreUrl = undefined;
    try {
      return await navigate();
    } finally {
      if (!this.state.crashed) this.urlBeingRestored = undefined;
    }
  }

  /** Undefined while the page has its initial size. */
  get chosenViewport(): ViewportSize | undefined {
    const size = this.page.viewportSize();
    return size && !isDeepStrictEqual(size, this.firstViewport) ? size : undefined;
  }

  get state(): PageState {
    return pageState(this.parts.stock, this.page);
  }

  get hasModal(): boolean {
    return this.state.modals.length > 0;
  }
}
