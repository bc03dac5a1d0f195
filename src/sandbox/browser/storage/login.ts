import { LRUCache } from 'lru-cache';
import type { BrowserContext, Cookie, Page } from 'playwright-core';
import { text, type Wording } from '../../../shared/text/text';
import { originOf } from '../../command/urls';
import { localStorageInPage } from '../../in-page/snippets';
import type { Session } from '../../session/session';
import { evaluateInPage } from '../../stock/runtime/evaluate';
import { deadlineMs } from '../../system/deadlines';
import { readJson, writePrivateJson } from '../../system/files';
import { valueOr } from '../../system/waiting';
import { type LocalStorageEntry, OriginStorage, type SavedDatabase } from './origin-storage';
import type { Tabs } from '../tabs/tabs';

/** Playwright's storage state. Release 0.1.0 kept each origin's IndexedDB in it too. */
export interface Storage {
  cookies: Cookie[];
  origins: { origin: string; localStorage: LocalStorageEntry[]; indexedDB?: unknown }[];
}

const MAX_VISITED_ORIGINS = 300;
const PAGE_PATIENCE_MS = 1_000;

/** What sites have stored in a browser without a profile: local storage and IndexedDB. */
export class Login {
  private origins = new Map<string, Storage['origins'][number]>();
  /** Those that may have stored something, the latest first. */
  private readonly visited = new LRUCache<string, true>({ max: MAX_VISITED_ORIGINS });

  constructor(
    private readonly session: Session,
    private readonly context: BrowserContext,
    private readonly tabs: Tabs,
    private readonly copierScript: string,
  ) {
    const watch = (page: Page): unknown =>
      page.on('framenavigated', (frame) => this.noteVisit(frame.url()));
    context.on('page', watch);
    context.pages().forEach(watch);
  }

  noteVisit(url: string): void {
    const origin = originOf(url);
    if (origin) this.visited.set(origin, true);
  }

  /** The cookies as they are, and local storage as it was last read. It asks no page. */
  async current(): Promise<Storage> {
    return { cookies: await this.context.cookies(), origins: [...this.origins.values()] };
  }

  /** Quick enough to follow every command. */
  async readLocalStorage(page: Page): Promise<void> {
    const reading = evaluateInPage(page.mainFrame(), localStorageInPage);
    const entry = await valueOr(undefined, PAGE_PATIENCE_MS, reading);
    if (!entry || !(entry.localStorage.length || this.origins.has(entry.origin))) return;
    this.origins.set(entry.origin, { ...this.origins.get(entry.origin), ...entry });
  }

  /** Reads every origin, and saves their databases. Resolves to what had to be left out. */
  async readEverything(): Promise<Wording[]> {
    const earlier = this.savedDatabases;
    const known = [...this.origins.keys(), ...earlier.map(({ origin }) => origin)];
    const origins = [...new Set([...this.visited.keys(), ...known])];
    if (!origins.length) return [];
    return this.withStorage(async (storage) => {
      // Local storage is small and is often the login, so all of it comes first.
      const wanted: [origin: string, database: string][] = [];
      const databases: SavedDatabase[] = [];
      for (const origin of origins) {
        const found = await storage.readOrigin(origin);
        if (!found) {
          databases.push(...earlier.filter((database) => database.origin === origin));
          continue;
        }
        if (found.localStorage.length)
          this.origins.set(origin, { origin, localStorage: found.localStorage });
        else this.origins.delete(origin);
        for (const name of found.databases) wanted.push([origin, name]);
      }
      for (const [origin, name] of wanted) {
        const database = await storage.readDatabase(origin, name);
        if (database) databases.push(database);
      }
      writePrivateJson(this.session.file('indexed-db.json'), databases);
    });
  }

  /**
   * A database cannot be deleted while a page has it open. So before `work`, Chromium itself
   * deletes the databases of every visited origin, which closes them.
   */
  async withDatabasesClosed<T>(work: () => Promise<T>): Promise<T> {
    return this.tabs.withHiddenPage(async (page) => {
      const devtools = await this.context.newCDPSession(page).catch(() => undefined);
      for (const origin of [...this.visited.keys()])
        await devtools?.send('Storage.clearDataForOrigin', { origin, storageTypes: 'indexeddb' });
      return work();
    });
  }

  /** Resolves to what could not be restored. */
  async restore(saved: Storage): Promise<Wording[]> {
    this.origins = new Map(saved.origins.map((entry) => [entry.origin, entry]));
    const losses = await this.restoreStorageState(saved);
    const databases = this.savedDatabases;
    if (!databases.length) return losses;
    const databaseLosses = await this.withStorage(async (storage) => {
      for (const database of databases) await storage.writeDatabase(database);
    });
    return [...losses, ...databaseLosses];
  }

  private get savedDatabases(): SavedDatabase[] {
    return readJson<SavedDatabase[]>(this.session.file('indexed-db.json')) ?? [];
  }

  /** Each try gives up more, so that one bad part does not cost the whole login. */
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

  private withStorage(use: (storage: OriginStorage) => Promise<void>): Promise<Wording[]> {
    return this.tabs.withHiddenPage(async (page) => {
      const storage = await OriginStorage.on(page, this.copierScript, deadlineMs('STORAGE'));
      await use(storage);
      return storage.losses;
    });
  }
}
