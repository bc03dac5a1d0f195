import type { Page } from 'playwright-core';
import { MAIN_AGENT } from '../../contract/caller';
import { AgentError } from '../../contract/errors';
import type { Redact } from '../../contract/redact';
import { shortUrl } from '../command/urls';
import type { Stock } from './internals/boot';
import { hookSnapshots } from './snapshots';
import { Tab } from './tab';
import { Windows } from './windows';

/** The tabs as they are saved. */
export interface SavedTabs {
  nextId: number;
  tabs: { id: string; label?: string; owner: string; url: string }[];
  /** Each agent's tabs in the order of their use; the last is its current one. */
  trails: Record<string, string[]>;
  /** Sub-agents that are on the main agent's page only because they have none yet. */
  guests: string[];
}

/** The tabs of one browser, and which one each agent is on. No agent's choice moves another. */
export class Tabs {
  private nextId = 1;
  private readonly byId = new Map<string, Tab>();
  private readonly byPage = new WeakMap<Page, Tab>();
  private trails = new Map<string, string[]>();
  private guests = new Set<string>();
  private readonly windows: Windows;
  private opening = 0;
  private hooked = false;
  /** The blank page that a persistent profile starts with, or one opened ahead of its need. */
  private spare?: Promise<Page>;

  constructor(
    private readonly stock: Stock,
    private readonly watcherScript: string,
    private readonly redact: Redact,
  ) {
    this.windows = new Windows(stock.context);
    stock.context.on('page', (page) => void this.notePopup(page).catch(() => undefined));
  }

  /** Opens the first page while the first command is still on its way. */
  prepare(): void {
    const [blank] = this.stock.context.pages();
    this.spare = blank ? Promise.resolve(blank) : this.windows.newPage();
    this.spare.catch(() => undefined);
  }

  get open(): Tab[] {
    return [...this.byId.values()].filter((tab) => !tab.closed);
  }

  private register(id: string, owner: string, page: Page): Tab {
    const tab = new Tab(id, owner, this.stock, this.watcherScript);
    this.byId.set(id, tab);
    // A closed tab is kept for a while only so that its label gives a clear error.
    for (const old of [...this.byId.values()].filter(({ closed }) => closed).slice(0, -20))
      this.byId.delete(old.id);
    this.bind(tab, page);
    return tab;
  }

  private bind(tab: Tab, page: Page): void {
    if (!this.hooked) hookSnapshots(page, this.redact, (owner) => this.byPage.get(owner));
    this.hooked = true;
    this.byPage.set(page, tab);
    tab.hold(page);
  }

  private async notePopup(page: Page): Promise<void> {
    const opener = this.byPage.get((await page.opener()) as Page);
    if (!opener || this.byPage.has(page)) return;
    const tab = this.register(`t${this.nextId++}`, opener.owner, page);
    tab.sharesWindow = opener.sharesWindow = true;
    opener.news.push(
      `A popup opened as tab ${tab.id} (${shortUrl(page.url())}). Use it with --tab=${tab.id}, or: playwright-cli tab-select ${tab.id}`,
    );
  }

  /** Gives ids to pages that came some other way, as from `run-code` or an attached test. */
  adoptStrays(owner: string): Tab[] {
    const strays =
      this.opening || this.spare
        ? []
        : this.stock.context.pages().filter((page) => !this.byPage.has(page));
    return strays.map((page) => this.register(`t${this.nextId++}`, owner, page));
  }

  private async withNewPage<T>(use: (page: Page) => T): Promise<T> {
    const page = this.spare ?? this.windows.newPage();
    this.spare = undefined;
    this.opening += 1;
    try {
      return use(await page);
    } finally {
      this.opening -= 1;
    }
  }

  async create(agent: string, label?: string): Promise<Tab> {
    if (label !== undefined && /^t?\d+$/.test(label))
      throw new AgentError(
        `The label "${label}" would read as an id or an index. Use a word, as in --label=orders.`,
      );
    const refuseTaken = (): void => {
      const twin = label === undefined ? undefined : this.open.find((tab) => tab.label === label);
      if (twin)
        throw new AgentError(
          `Tab ${twin.id} already has the label "${label}". Use it with --tab=${twin.id}, or pick another label.`,
        );
    };
    refuseTaken();
    return this.withNewPage((page) => {
      try {
        refuseTaken();
      } catch (error) {
        void page.close();
        throw error;
      }
      const tab = this.register(`t${this.nextId++}`, agent, page);
      tab.label = label;
      this.select(agent, tab);
      return tab;
    });
  }

  /** Gives a frozen or crashed tab a new page. */
  async replacePage(tab: Tab): Promise<void> {
    const old = tab.page;
    const { url } = tab;
    await this.withNewPage((page) => this.bind(tab, page));
    tab.restoreUrl = url;
    await old.close().catch(() => undefined);
  }

  select(agent: string, tab: Tab): void {
    this.trails.set(agent, [
      ...(this.trails.get(agent) ?? []).filter((id) => id !== tab.id).slice(-20),
      tab.id,
    ]);
    this.guests.delete(agent);
  }

  isGuest(agent: string): boolean {
    return this.guests.has(agent);
  }

  /** The agent's current tab, which may be closed. A new sub-agent starts where the main agent is. */
  currentId(agent: string): string | undefined {
    const start = this.trails.get(MAIN_AGENT)?.at(-1);
    if (!this.trails.get(agent)?.length && agent !== MAIN_AGENT && start) {
      this.trails.set(agent, [start]);
      this.guests.add(agent);
    }
    return this.trails.get(agent)?.at(-1);
  }

  current(agent: string): Tab | undefined {
    return this.open.find(({ id }) => id === this.currentId(agent));
  }

  /** By id, label or index. */
  find(name: string): Tab {
    const { open } = this;
    const tab = /^\d+$/.test(name)
      ? open[Number(name)]
      : open.find(({ id, label }) => id === name || label === name);
    if (tab) return tab;
    const wasOpen = /^t\d+$/.test(name)
      ? Number(name.slice(1)) < this.nextId
      : [...this.byId.values()].some(({ label }) => label === name);
    const others = open.map(({ id, label }) => (label ? `${id} (${label})` : id)).join(', ');
    const next = others
      ? `Open tabs: ${others}. Run: playwright-cli tab-select <id>`
      : 'Run: playwright-cli tab-new <url>';
    throw new AgentError(`${wasOpen ? `Tab ${name} is closed` : `Tab ${name} not found`}. ${next}`);
  }

  /** The agent that closes its own current tab goes back to the one it used before. Anyone else on it gets an error. */
  async close(agent: string, tab: Tab): Promise<void> {
    await tab.page.close();
    const trail = (this.trails.get(agent) ?? []).filter((id) =>
      this.open.some((other) => other.id === id),
    );
    if (trail.length) this.trails.set(agent, trail);
    // Going back to the main agent's tab does not make it a sub-agent's own.
    if (agent !== MAIN_AGENT && this.current(agent)?.owner === MAIN_AGENT) this.guests.add(agent);
  }

  save(): SavedTabs {
    const tabs = this.open.map(({ id, label, owner, url }) => ({ id, label, owner, url }));
    return {
      nextId: this.nextId,
      tabs,
      trails: Object.fromEntries(this.trails),
      guests: [...this.guests],
    };
  }

  /** Pages load when they are first used, so a page that froze cannot freeze the recovery. */
  async restore({ nextId, tabs, trails, guests }: SavedTabs): Promise<void> {
    this.nextId = nextId;
    this.trails = new Map(Object.entries(trails));
    this.guests = new Set(guests);
    for (const { id, label, owner, url } of tabs) {
      const tab = await this.withNewPage((page) => this.register(id, owner, page));
      tab.label = label;
      tab.restoreUrl = url;
    }
  }
}
