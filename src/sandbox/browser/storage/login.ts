import { omit } from 'es-toolkit';
import { LRUCache } from 'lru-cache';
import type { BrowserContext, Cookie, Page } from 'playwright-core';
import { text, type Wording } from '../../../shared/text/text';
import { originOf } from '../../command/urls';
import { databasesInPage, localStorageInPage } from '../../in-page/snippets';
import { evaluateInPage, evaluateIsolated } from '../../stock/runtime/evaluate';
import { deadlineMs } from '../../system/deadlines';
import { valueOr } from '../../system/waiting';
import { Tab } from '../tabs/tab';
import type { Tabs } from '../tabs/tabs';
import { type LocalStorageEntry, OriginStorage, type SavedDatabase } from './origin-storage';
import type { EntriesByOrigin } from './session-storage';

/** Playwright's storage state. Release 0.1.0 also stored each origin's IndexedDB in it. */
export interface Storage {
  cookies: Cookie[];
  origins: {
    origin: string;
    localStorage: LocalStorageEntry[];
    indexedDB?: unknown;
    sessionStorage?: LocalStorageEntry[];
  }[];
}

export interface WholeLogin extends Storage {
  databases: SavedDatabase[];
}

const MAX_VISITED_ORIGINS = 300;
const PAGE_TIMEOUT_MS = 1_000;

/** Reads and restores what sites store in a browser: cookies, web storage and IndexedDB. */
export class Login {
  /** The IndexedDB databases, as last read. */
  databases: SavedDatabase[] = [];
  /** The session storage of tabs that have been closed, or are not open yet. */
  private sessionStorage: EntriesByOrigin = {};
  private origins = new Map<string, Storage['origins'][number]>();
  /** Origins that may have stored something, most recent first. */
  private readonly visited = new LRUCache<string, true>({ max: MAX_VISITED_ORIGINS });

  /** Origins that a tab has loaded since `readSmallStorage` last read them. */
  private readonly unread = new LRUCache<string, true>({ max: MAX_VISITED_ORIGINS });
  private readonly hiddenPages = new WeakSet<Page>();

  constructor(
    private readonly context: BrowserContext,
    private readonly tabs: Tabs,
    private readonly copierScript: string,
  ) {
    const watch = (page: Page): unknown =>
      page.on('framenavigated', (frame) => {
        this.noteVisit(frame.url());
        const origin = originOf(frame.url());
        if (origin && !this.hiddenPages.has(page)) this.unread.set(origin, true);
      });
    context.on('page', watch);
    context.pages().forEach(watch);
  }

  noteVisit(url: string): void {
    const origin = originOf(url);
    if (origin) this.visited.set(origin, true);
  }

  /** The current cookies, and local storage as last read. Needs no page. */
  async current(): Promise<Storage> {
    return { cookies: await this.context.cookies(), origins: [...this.origins.values()] };
  }

  get visitedOrigins(): string[] {
    return [...this.visited.keys()];
  }

  /**
   * `current`, plus session storage and databases. If two tabs share an origin, non-empty session
   * storage wins.
   */
  async whole(): Promise<WholeLogin> {
    const { cookies, origins } = await this.current();
    const ofTabs = this.tabs.open.flatMap((tab) => Object.entries(tab.sessionStorage.entries));
    const emptiestFirst = ofTabs.sort(([, a], [, b]) => Math.sign(a.length) - Math.sign(b.length));
    Object.assign(this.sessionStorage, Object.fromEntries(emptiestFirst));
    const byOrigin = new Map(origins.map((entry) => [entry.origin, entry]));
    for (const [origin, sessionStorage] of Object.entries(this.sessionStorage))
      if (sessionStorage.length)
        byOrigin.set(origin, { origin, localStorage: [], ...byOrigin.get(origin), sessionStorage });
    return { cookies, origins: [...byOrigin.values()], databases: this.databases };
  }

  /** Fast enough to run after every command. */
  async readWebStorage(tab: Tab): Promise<void> {
    const reading = evaluateInPage(tab.page.mainFrame(), localStorageInPage);
    const entry = await valueOr(undefined, PAGE_TIMEOUT_MS, reading);
    if (!entry) return;
    const { origin, localStorage, sessionStorage } = entry;
    // A new tab starts with empty session storage, which does not mean a sign-out.
    if (sessionStorage.length || tab.sessionStorage.entries[origin])
      tab.sessionStorage.entries[origin] = sessionStorage;
    if (localStorage.length || this.origins.has(origin))
      this.origins.set(origin, { ...this.origins.get(origin), origin, localStorage });
  }

  /**
   * Reads the databases that are small enough to be a login, for the origins of `usedTabs` and for
   * origins that no tab is on any more. A page often stores its login and redirects before we can
   * read it.
   */
  async readSmallStorage(
    usedTabs: Tab[],
    isWanted: (origin: string) => boolean,
    maxChars: number,
  ): Promise<void> {
    for (const origin of [...this.unread.keys()].filter(isWanted)) {
      const isOnOrigin = ({ page }: Tab): boolean => originOf(page.url()) === origin;
      if (this.tabs.open.some(isOnOrigin)) {
        // The origin stays in `unread`, since its page may store more.
        const tab = usedTabs.find(isOnOrigin);
        if (tab && (await this.mayHaveDatabases(tab, origin)))
          await this.readOrigin(origin, maxChars);
      } else {
        this.unread.delete(origin);
        if (!(await this.readOrigin(origin, maxChars))) this.unread.set(origin, true);
      }
    }
  }

  /** Asking the tab is much faster than opening a hidden page. */
  private async mayHaveDatabases({ page }: Tab, origin: string): Promise<boolean> {
    if (this.databases.some((database) => database.origin === origin)) return true;
    const asking = evaluateIsolated(page.mainFrame(), databasesInPage);
    const names = await valueOr(undefined, PAGE_TIMEOUT_MS, asking);
    return names?.length !== 0;
  }

  /**
   * Returns false if the origin cannot be visited. A database that cannot be copied keeps its last
   * copy.
   */
  private async readOrigin(origin: string, maxChars: number): Promise<boolean> {
    let wasVisited = false;
    await this.withStorage(async (storage) => {
      const found = await storage.readOrigin(origin);
      if (!found) return;
      wasVisited = true;
      // An open tab's local storage is read after each command, and may be newer by now.
      if (!this.unread.has(origin)) this.setLocalStorage(origin, found.localStorage);
      const isOfOrigin = (database: SavedDatabase): boolean => database.origin === origin;
      const databases: SavedDatabase[] = [];
      for (const name of found.databases) {
        const earlier = this.databases.find((each) => isOfOrigin(each) && each.name === name);
        const database = (await storage.readDatabase(origin, name)) ?? earlier;
        if (database) databases.push(database);
      }
      this.databases = [...this.databases.filter((each) => !isOfOrigin(each)), ...databases];
    }, maxChars);
    return wasVisited;
  }

  /** Loads session storage into every open tab, or else into the next tab that opens. */
  async loadSessionStorage(origins: Storage['origins']): Promise<void> {
    const loaded = Object.fromEntries(
      origins.flatMap(({ origin, sessionStorage }) =>
        Array.isArray(sessionStorage) ? [[origin, sessionStorage]] : [],
      ),
    );
    this.sessionStorage = { ...loaded };
    this.tabs.startingSessionStorage = this.tabs.open.length ? {} : loaded;
    for (const { page, sessionStorage } of this.tabs.open) {
      const emptied = Object.fromEntries(
        Object.keys(sessionStorage.entries).map((origin) => [origin, []]),
      );
      await valueOr(
        undefined,
        PAGE_TIMEOUT_MS,
        sessionStorage.preloadAll(page, { ...emptied, ...loaded }),
      );
    }
  }

  /** Reads every origin, with its databases. Resolves to notes on what was left out. */
  async readEverything(): Promise<Wording[]> {
    const earlier = this.databases;
    const known = [...this.origins.keys(), ...earlier.map(({ origin }) => origin)];
    const origins = [...new Set([...this.visited.keys(), ...known])];
    if (!origins.length) return [];
    return this.withStorage(async (storage) => {
      // Local storage is small and often contains the login, so read all of it first.
      const wanted: [origin: string, database: string][] = [];
      const databases: SavedDatabase[] = [];
      for (const origin of origins) {
        const found = await storage.readOrigin(origin);
        if (!found) {
          databases.push(...earlier.filter((database) => database.origin === origin));
          continue;
        }
        this.setLocalStorage(origin, found.localStorage);
        for (const name of found.databases) wanted.push([origin, name]);
      }
      for (const [origin, name] of wanted) {
        const database = await storage.readDatabase(origin, name);
        if (database) databases.push(database);
      }
      this.databases = databases;
    });
  }

  /**
   * A database cannot be deleted while a page has it open. So before `work`, have Chromium clear
   * the databases of every visited origin, which closes them.
   */
  async withDatabasesClosed<T>(work: () => Promise<T>): Promise<T> {
    return this.tabs.withHiddenPage(async (page) => {
      const devtools = await this.context.newCDPSession(page).catch(() => undefined);
      for (const origin of [...this.visited.keys()])
        await devtools?.send('Storage.clearDataForOrigin', { origin, storageTypes: 'indexeddb' });
      return work();
    });
  }

  /** Resolves to notes on what could not be restored. */
  async restore({ cookies, origins: withSessions, databases }: WholeLogin): Promise<Wording[]> {
    const origins = withSessions.map((entry) => omit(entry, ['sessionStorage']));
    this.origins = new Map(origins.map((entry) => [entry.origin, entry]));
    this.databases = databases;
    await this.loadSessionStorage(withSessions);
    const losses = await this.restoreStorageState({ cookies, origins });
    if (!databases.length) return losses;
    const databaseLosses = await this.withStorage(async (storage) => {
      for (const database of databases) await storage.writeDatabase(database);
    });
    return [...losses, ...databaseLosses];
  }

  /** Each attempt restores less, so that one bad part does not lose the whole login. */
  private async restoreStorageState({ cookies, origins }: Storage): Promise<Wording[]> {
    const { context } = this;
    const withoutDatabases = origins.map(({ origin, localStorage }) => ({ origin, localStorage }));
    const tries: [() => Promise<void>, Wording[]][] = [
      [
        () =>
          origins.length
            ? context.setStorageState({ cookies, origins })
            : context.addCookies(cookies),
        [],
      ],
      [
        () => context.setStorageState({ cookies, origins: withoutDatabases }),
        [text`IndexedDB could not be restored.`],
      ],
      [() => context.addCookies(cookies), [text`Local storage could not be restored.`]],
    ];
    for (const [attempt, losses] of tries) {
      if (
        await attempt().then(
          () => true,
          () => false,
        )
      )
        return losses;
    }
    return [text`The login could not be restored.`];
  }

  private setLocalStorage(origin: string, localStorage: LocalStorageEntry[]): void {
    if (localStorage.length) this.origins.set(origin, { origin, localStorage });
    else this.origins.delete(origin);
  }

  private withStorage(
    use: (storage: OriginStorage) => Promise<void>,
    maxChars?: number,
  ): Promise<Wording[]> {
    return this.tabs.withHiddenPage(async (page) => {
      this.hiddenPages.add(page);
      const storage = await OriginStorage.on(
        page,
        this.copierScript,
        deadlineMs('STORAGE'),
        maxChars,
      );
      await use(storage);
      return storage.losses;
    });
  }
}

/** The origin's entry, which is added if it is missing. */
export function entryFor({ origins }: Storage, origin: string): Storage['origins'][number] {
  const known = origins.find((each) => each.origin === origin);
  return known ?? origins[origins.push({ origin, localStorage: [] }) - 1];
}
