import type { Page, ViewportSize } from 'playwright-core';
import { AgentError, Failure } from '../../../shared/text/errors';
import { joined, own, text, type Wording } from '../../../shared/text/text';
import type { EntriesByOrigin } from '../storage/session-storage';
import { attributeToOpener } from './popup-requests';
import type { SavedSettings } from './replay';
import { Tab, type TabParts } from './tab';
import { type SavedTrails, Trails } from './trails';
import { Windows } from './windows';

/** Closed tabs are kept for a while, only so that using their labels gives a clear error. */
const MAX_CLOSED_TABS = 20;
/** A plain page takes about 18 MB. */
const MAX_OPEN_TABS = 50;

const POPUP_CLOSED = text`[TOO_MANY_TABS] A popup was closed, since a browser may have ${MAX_OPEN_TABS} tabs. Close one with \`playwright-cli tab-close\`.`;

interface SavedTab {
  id: string;
  label?: string;
  owner: string;
  url: string;
  viewport?: ViewportSize;
  settings?: SavedSettings;
}

export interface SavedTabs extends SavedTrails {
  nextId: number;
  tabs: SavedTab[];
}

/** Opens, finds, closes and restores the tabs of one browser. */
export class Tabs {
  /** The session storage of a loaded or remembered login, for the next tab that is opened. */
  startingSessionStorage: EntriesByOrigin = {};
  readonly trails = new Trails();
  private nextId = 1;
  private readonly byId = new Map<string, Tab>();
  private readonly byPage = new WeakMap<Page, Tab>();
  private readonly windows: Windows;
  private opening = 0;
  /** The blank page that a persistent profile starts with, or one opened in advance. */
  private blankPage?: Promise<Page>;

  constructor(private readonly parts: TabParts) {
    const { context } = parts.stock;
    this.windows = new Windows(context);
    context.on('page', (page) => this.notePopup(page).catch(() => undefined));
    context.on('request', (request) => attributeToOpener(this.open, request));
  }

  /** Opens the first page in advance, before the first command arrives. */
  prepare(): void {
    const [blank] = this.parts.stock.context.pages();
    this.blankPage = blank ? Promise.resolve(blank) : this.windows.newPage();
    this.blankPage.catch(() => undefined);
  }

  get open(): Tab[] {
    return [...this.byId.values()].filter((tab) => !tab.closed);
  }

  private newId(): string {
    this.nextId += 1;
    return `t${this.nextId - 1}`;
  }

  private register(id: string, owner: string, page: Page): Tab {
    const tab = new Tab(id, owner, this.parts);
    this.byId.set(id, tab);
    const closedTabs = [...this.byId.values()].filter(({ closed }) => closed);
    for (const old of closedTabs.slice(0, -MAX_CLOSED_TABS)) this.byId.delete(old.id);
    this.bind(tab, page);
    return tab;
  }

  private bind(tab: Tab, page: Page): void {
    this.byPage.set(page, tab);
    tab.usePage(page);
  }

  private async notePopup(page: Page): Promise<void> {
    const opener = this.byPage.get((await page.opener()) as Page);
    const isOurs =
      !opener && (this.opening > 0 || this.blankPage !== undefined || this.byPage.has(page));
    if (!isOurs && this.parts.stock.context.pages().length > MAX_OPEN_TABS) {
      if (opener && !opener.pendingNotes.includes(POPUP_CLOSED))
        opener.pendingNotes.push(POPUP_CLOSED);
      return page.close();
    }
    if (!opener || this.byPage.has(page)) return;
    const tab = this.register(this.newId(), opener.owner, page);
    tab.sharesWindow = true;
    opener.sharesWindow = true;
    tab.opener = opener;
    // The page may be a form's response, which arrived before the guard existed to see it.
    tab.resendGuard.arm().catch(() => undefined);
    // A popup without a URL was opened only for a download, and would stay blank.
    if (/^:?$/.test(page.url())) await page.close();
    else tab.isUntold = true;
  }

  of(page: Page): Tab | undefined {
    return this.byPage.get(page);
  }

  /** Registers pages that were opened some other way, such as by `run-code` or an attached test. */
  adoptUnknownPages(owner: string): Tab[] {
    if (this.opening || this.blankPage) return [];
    const unknown = this.parts.stock.context.pages().filter((page) => !this.byPage.has(page));
    return unknown.map((page) => this.register(this.newId(), owner, page));
  }

  private async withNewPage<T>(use: (page: Page) => T): Promise<T> {
    const page = this.blankPage ?? this.windows.newPage();
    this.blankPage = undefined;
    this.opening += 1;
    try {
      return use(await page);
    } finally {
      this.opening -= 1;
    }
  }

  /** Runs `use` with a temporary page that is not a tab, and leaves no video. */
  async withHiddenPage<T>(use: (page: Page) => Promise<T>): Promise<T> {
    this.opening += 1;
    let page: Page | undefined;
    try {
      page = await this.parts.stock.context.newPage();
      return await use(page);
    } finally {
      await page?.close().catch(() => undefined);
      await page
        ?.video()
        ?.delete()
        .catch(() => undefined);
      this.opening -= 1;
    }
  }

  private labelProblem(label: string | undefined): Wording | undefined {
    if (label === undefined) return undefined;
    if (/^t?\d+$/.test(label))
      return text`The label "${label}" would read as an id or an index. Use a word, as in --label=orders.`;
    const twin = this.open.find((tab) => tab.label === label);
    if (!twin) return undefined;
    const id = own(twin.id);
    return text`Tab ${id} already has the label "${label}". Use it with --tab=${id}, or pick another label.`;
  }

  async create(agent: string, label?: string): Promise<Tab> {
    const problem = this.labelProblem(label);
    if (problem) throw new AgentError(problem);
    if (this.open.length + this.opening >= MAX_OPEN_TABS)
      throw new Failure(
        'TOO_MANY_TABS',
        text`A browser may have ${MAX_OPEN_TABS} tabs, and this one has them.`,
      );
    const created = await this.withNewPage((page) => {
      // Another agent may have taken the label meanwhile.
      const lateProblem = this.labelProblem(label);
      if (lateProblem) {
        void page.close();
        throw new AgentError(lateProblem);
      }
      const tab = this.register(this.newId(), agent, page);
      tab.label = label;
      this.trails.select(agent, tab);
      return tab;
    });
    await created.sessionStorage.preloadAll(created.page, this.startingSessionStorage);
    this.startingSessionStorage = {};
    return created;
  }

  /** Gives a frozen or crashed tab a new page. */
  async replacePage(tab: Tab): Promise<void> {
    const old = tab.page;
    const { url, chosenViewport } = tab;
    await this.withNewPage((page) => this.bind(tab, page));
    this.reloadOnNextUse(tab, url);
    await old.close().catch(() => undefined);
    await tab.applySettings(chosenViewport);
  }

  private reloadOnNextUse(tab: Tab, url: string): void {
    tab.restoreUrl = url;
    if (url === 'about:blank') return;
    tab.reloadUnseenBy.set(tab.owner, {});
    for (const agent of this.trails.usersOf(tab)) tab.reloadUnseenBy.set(agent, {});
  }

  current(agent: string): Tab | undefined {
    return this.open.find(({ id }) => id === this.trails.currentId(agent));
  }

  /** By id, label or index. */
  find(name: string): Tab {
    const { open } = this;
    const tab = /^\d+$/.test(name)
      ? open[Number(name)]
      : open.find(({ id, label }) => id === name || label === name);
    if (tab) return tab;
    throw this.notOpenError(name);
  }

  assertOpen(tab: Tab): void {
    if (tab.closed) throw this.notOpenError(tab.id);
  }

  private notOpenError(name: string): AgentError {
    const wasOpen = /^t\d+$/.test(name)
      ? Number(name.slice(1)) < this.nextId
      : [...this.byId.values()].some(({ label }) => label === name);
    const openNames = this.open.map((tab) => tab.name);
    const next = openNames.length
      ? text`Open tabs: ${joined(openNames, ', ')}. Run: playwright-cli tab-select <id>`
      : text`Run: playwright-cli tab-new <url>`;
    return new AgentError(text`Tab ${name} ${own(wasOpen ? 'is closed' : 'not found')}. ${next}`);
  }

  /**
   * If an agent closes its current tab, it returns to its previous one. Other agents on it get an
   * error.
   */
  async close(agent: string, tab: Tab): Promise<void> {
    await tab.page.close();
    this.trails.fallBack(agent, this.open);
  }

  save(): SavedTabs {
    const tabs = this.open.map(({ id, label, owner, url, chosenViewport, settings }) => ({
      id,
      label,
      owner,
      url,
      viewport: chosenViewport,
      settings,
    }));
    return { nextId: this.nextId, tabs, ...this.trails.save() };
  }

  /** Pages load on first use, so that a page that froze cannot also freeze the recovery. */
  async restore(
    { nextId, tabs, ...trails }: SavedTabs,
    sessionStorage: Record<string, EntriesByOrigin> = {},
  ): Promise<void> {
    this.nextId = nextId;
    this.trails.restore(trails);
    for (const { id, label, owner, url, viewport, settings = [] } of tabs) {
      const tab = await this.withNewPage((page) => this.register(id, owner, page));
      tab.label = label;
      tab.settings = settings;
      tab.sessionStorage.entries = sessionStorage[id] ?? {};
      this.reloadOnNextUse(tab, url);
      await tab.applySettings(viewport);
    }
  }
}
