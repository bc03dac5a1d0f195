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
import { Gates } from './gates';
import { Lease } from './lease';
import { Looks } from './looks';
import { replay, type SavedSettings } from './replay';
import { ResendGuard } from './resend-guard';

/** What every tab of a browser is made with. */
export interface TabParts {
  stock: Stock;
  watcherScript: string;
  inspectorScript: string;
  mask: Mask;
  /** While it holds, requests are not recorded, since they may carry what a person has typed. */
  isPrivate(): boolean;
}

/** A command that may have set something off. It holds no typed text. */
interface TabAction {
  agent: string;
  verb: string;
  control?: string;
  startedAt: number;
  isRunning: boolean;
}

/** A tab keeps its id while its page may be replaced, after a freeze, a crash or hibernation. */
export class Tab {
  label?: string;
  closed = false;
  /** Loaded by the next command that needs the page. */
  restoreUrl?: string;
  private urlBeingRestored?: string;
  /** Popups share their opener's window, where only the front tab is drawn at full speed. */
  sharesWindow = false;
  /** For a popup: the tab that opened it, and whether the agent has yet to hear of it. */
  opener?: Tab;
  isUntold = false;
  /** For the next result on this tab. */
  readonly pendingNotes: Wording[] = [];
  /**
   * The agents that have not seen the page since it was loaded afresh. Once a result has shown it
   * to one, this has that result's turn, since the model reads it only when the turn is over.
   */
  readonly reloadUnseenBy = new Map<string, { shownInTurn?: string; wasRefused?: boolean }>();
  wasUsedByPerson = false;
  lastAction?: TabAction;
  /** The latest command that gave the page input, and the last overview of the page before it. */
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
  gates!: Gates;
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
    this.gates = new Gates(page);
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

  /** Makes a new page look as the tab's earlier one did. */
  async applySettings(viewport: ViewportSize | undefined): Promise<void> {
    if (viewport) await this.page.setViewportSize(viewport);
    await this.sessionStorage.plantAll(this.page, this.sessionStorage.entries);
    this.pendingNotes.push(...(await replay(this.parts.stock, this.settings, this.page)));
  }

  /** Commands on one tab run one at a time, in the order in which they came. */
  withLease<T>(work: (lease: Lease) => Promise<T>): Promise<T> {
    return this.oneAtATime(async () => {
      const lease = new Lease(this);
      try {
        return await work(lease);
      } finally {
        // The command's signal may have aborted, which must not stop this.
        this.parts.stock.stoppable(undefined, () => lease.end());
      }
    });
  }

  get isLeased(): boolean {
    return this.oneAtATime.activeCount > 0;
  }

  /** A session that is opened only once a script is spinning never reaches the page, so ask for it beforehand. */
  openDevtools(): Promise<CDPSession | undefined> {
    const { context } = this.parts.stock;
    this.devtoolsSession ??= context.newCDPSession(this.page).catch(() => undefined);
    return this.devtoolsSession;
  }

  async interrupt(what: 'Runtime.terminateExecution' | 'Page.stopLoading'): Promise<void> {
    const sending = this.openDevtools().then((session) => session?.send(what));
    await valueOr(undefined, 2_000, sending);
  }

  /** An error counts as an answer: only a busy page gives none. */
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

  /** Its id, and its label if it has one. */
  get name(): Wording {
    return this.label ? text`${own(this.id)} (${this.label})` : own(this.id);
  }

  get url(): string {
    return this.restoreUrl ?? this.urlBeingRestored ?? this.page.url();
  }

  /**
   * Runs a navigation that ends the tab's wait to be restored, if it has one. Its page is blank
   * meanwhile, so it keeps its earlier address for a save or a crash that comes in between.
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

  /** Undefined while the page has the size that it was opened with. */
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
