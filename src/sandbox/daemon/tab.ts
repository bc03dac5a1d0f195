import type { CDPSession, Page } from 'playwright-core';
import { HUGE_PAGE_ELEMENTS } from '../page/protocol';
import { parseSnapshot, type Node } from '../snapshot/tree';
import { within } from '../system/waiting';
import type { Stock } from './internals/boot';
import { pageState, type PageState } from './internals/page-state';
import { NetworkWatch } from './network-watch';
import { PageWatch } from './page-watch';

/** Above this, a snapshot takes long enough to be worth reusing while the page has not changed. */
const LARGE_SNAPSHOT_CHARS = 100_000;
const MAX_VIEWERS = 4;

export class Snapshot {
  private parsed?: Node[];

  constructor(
    readonly text: string,
    readonly document: number | undefined,
    readonly revision: number | undefined,
  ) {}

  get nodes(): Node[] {
    return (this.parsed ??= parseSnapshot(this.text));
  }
}

/** What one agent has been shown of a tab: by any command, and by `snapshot`. */
interface View {
  seen?: Snapshot;
  listed?: Snapshot;
  editors?: string;
}

/** A tab keeps its id while its page may be replaced, after a freeze, a crash or hibernation. */
export class Tab {
  label?: string;
  closed = false;
  /** Loaded by the next command that needs the page. */
  restoreUrl?: string;
  /** Popups share their opener's window, where only the front tab is drawn at full speed. */
  sharesWindow = false;
  /** For the next result on this tab. */
  readonly news: string[] = [];
  /** Set while stock describes an action on a huge page, which would take a snapshot that nobody asked for. */
  skipsSnapshot = false;
  latest?: Snapshot;
  onNextSnapshot?: (snapshot: Snapshot) => void;
  page!: Page;
  watch!: PageWatch;
  network!: NetworkWatch;
  private readonly views = new Map<string, View>();
  private session?: Promise<CDPSession | undefined>;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly id: string,
    public owner: string,
    private readonly stock: Stock,
    private readonly watcherScript: string,
  ) {}

  hold(page: Page): void {
    this.page = page;
    this.watch = new PageWatch(page, this.watcherScript);
    this.network = new NetworkWatch(page);
    this.session = undefined;
    this.latest = undefined;
    page.once('close', () => {
      if (this.page !== page) return;
      this.closed = true;
      this.latest = undefined;
      this.views.clear();
    });
  }

  /** A session that is opened only once a script is spinning never reaches the page, so ask for it beforehand. */
  devtools(): Promise<CDPSession | undefined> {
    return (this.session ??= this.stock.context.newCDPSession(this.page).catch(() => undefined));
  }

  async interrupt(what: 'Runtime.terminateExecution' | 'Page.stopLoading'): Promise<void> {
    await within(
      2_000,
      this.devtools()
        .then((session) => session?.send(what))
        .catch(() => undefined),
    );
  }

  get url(): string {
    return this.restoreUrl ?? this.page.url();
  }

  get state(): PageState {
    return pageState(this.stock, this.page);
  }

  /** Commands on one tab run in the order in which they came. */
  enqueue<T>(work: () => Promise<T>): Promise<T> {
    const result = this.queue.then(work);
    this.queue = result.then(
      () => undefined,
      () => undefined,
    );
    return result;
  }

  viewOf(agent: string): View {
    const view = this.views.get(agent) ?? {};
    this.views.delete(agent);
    this.views.set(agent, view);
    if (this.views.size > MAX_VIEWERS) this.views.delete(this.views.keys().next().value as string);
    return view;
  }

  noteSnapshot(text: string): void {
    this.latest = new Snapshot(text, this.watch.latest?.document, this.watch.latest?.revision);
    this.onNextSnapshot?.(this.latest);
    this.onNextSnapshot = undefined;
  }

  get isHuge(): boolean {
    return (this.watch.latest?.elements ?? 0) > HUGE_PAGE_ELEMENTS;
  }

  private get isLarge(): boolean {
    return (this.latest?.text.length ?? 0) > LARGE_SNAPSHOT_CHARS;
  }

  async freshSnapshot(): Promise<Snapshot> {
    await this.page.ariaSnapshot({ mode: 'ai' });
    return this.latest ?? new Snapshot('', undefined, undefined);
  }

  async snapshot(): Promise<Snapshot> {
    const { latest, watch } = this;
    if (!latest || !this.isLarge || this.page.frames().length > 1) return this.freshSnapshot();
    const [{ document, revision }] = await watch.ask('ping');
    return latest.document === document && latest.revision === revision
      ? latest
      : this.freshSnapshot();
  }
}
