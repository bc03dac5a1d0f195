import type { BrowserContext } from 'playwright-core';
import { own, text, type Text } from '../../contract/text';
import type { Session } from '../session/session';
import { readJson, writePrivateJson } from '../system/files';
import { valueOr } from '../system/waiting';
import type { Tab } from './tab';
import type { SavedTabs, Tabs } from './tabs';

type Storage = Awaited<ReturnType<BrowserContext['storageState']>>;

/** A browser's login and tabs. It is rewritten after commands, so that a crash loses little. */
interface Saved extends SavedTabs {
  formatVersion: 1;
  /** `running` is what a crash leaves behind. */
  reason: 'running' | 'hibernated' | 'reset' | 'upgraded';
  storage: Storage;
  baseUrls: Record<string, string>;
}

const CHECKPOINT_DELAY_MS = 200;
const MAX_UNSAVED_MS = 2_000;
const WHY = {
  running: 'had stopped unexpectedly and was restarted',
  hibernated: 'was hibernating and has woken',
  reset: 'was reset',
  upgraded: 'was restarted because the plugin was upgraded',
};

/** Saves and restores what makes a browser the agent's own. */
export class SavedState {
  readonly baseUrls = new Map<string, string>();
  private origins = new Map<string, Storage['origins'][number]>();
  private readonly touched = new Set<Tab>();
  private timer?: NodeJS.Timeout;
  private unsavedSince?: number;
  private writing: Promise<unknown> = Promise.resolve();
  private stopped = false;

  constructor(
    private readonly session: Session,
    private readonly context: BrowserContext,
    private readonly tabs: Tabs,
  ) {}

  /** Resolves to what the agent must be told; undefined for a new browser. */
  async restore(persistent: boolean): Promise<Text | undefined> {
    const saved = readJson<Saved>(this.session.file('saved.json'));
    if (saved?.formatVersion !== 1) return undefined;
    this.origins = new Map(saved.storage.origins.map((entry) => [entry.origin, entry]));
    for (const [agent, url] of Object.entries(saved.baseUrls)) this.baseUrls.set(agent, url);
    // A profile keeps all but its session cookies by itself.
    const restoring =
      persistent || !this.origins.size
        ? this.context.addCookies(saved.storage.cookies)
        : this.context.setStorageState(saved.storage);
    const kept = await restoring.then(
      () => 'Cookies, local storage and tabs were kept',
      () => 'Its tabs were kept, but its login could not be restored',
    );
    await this.tabs.restore(saved);
    this.write('running', saved.storage.cookies);
    return text`The browser ${own(WHY[saved.reason])}. ${own(kept)}; pages load afresh. Lost: unsent form input, session storage, refs, routes and run-code state. No action was repeated.`;
  }

  /** Saves soon after a command, off its path. A navigation may have been a login, so that is saved at once. */
  afterCommand(tab: Tab | undefined, urgent: boolean): void {
    if (tab) this.touched.add(tab);
    this.unsavedSince ??= Date.now();
    const delay =
      urgent || Date.now() - this.unsavedSince > MAX_UNSAVED_MS ? 0 : CHECKPOINT_DELAY_MS;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.unsavedSince = undefined;
      this.writing = this.writing.then(() => this.checkpoint('running')).catch(() => undefined);
    }, delay);
  }

  /** After `state-load`, what was known of other origins is out of date. */
  async refreshOrigins(): Promise<void> {
    const storage = await valueOr(undefined, 3_000, this.context.storageState({ indexedDB: true }));
    if (storage) this.origins = new Map(storage.origins.map((entry) => [entry.origin, entry]));
  }

  private async checkpoint(reason: Saved['reason']): Promise<void> {
    const tabs = [...this.touched].filter(
      (tab) => !tab.closed && !tab.hasModal && /^https?:/.test(tab.page.url()),
    );
    this.touched.clear();
    await Promise.all(
      tabs.map(async ({ page }) => {
        const read = page.evaluate(() => ({
          origin: location.origin,
          localStorage: Object.entries(localStorage).map(([name, value]) => ({
            name,
            value: String(value),
          })),
        }));
        const entry = await valueOr(undefined, 1_000, read);
        if (entry && (entry.localStorage.length || this.origins.has(entry.origin)))
          this.origins.set(entry.origin, { ...this.origins.get(entry.origin), ...entry });
      }),
    );
    this.write(reason, await this.context.cookies());
  }

  /** The login, with each origin's local storage as of the last save. It asks no page. */
  async lastKnownStorage(): Promise<Storage> {
    const origins = [...this.origins.values()].map(({ origin, localStorage }) => ({
      origin,
      localStorage,
    }));
    return { cookies: await this.context.cookies(), origins };
  }

  private write(reason: Saved['reason'], cookies: Storage['cookies']): void {
    // The pages of a dying browser close one by one, which is not the agent closing its tabs.
    if (this.stopped || this.context.isClosed()) return;
    const saved: Saved = {
      formatVersion: 1,
      reason,
      ...this.tabs.save(),
      storage: { cookies, origins: [...this.origins.values()] },
      baseUrls: Object.fromEntries(this.baseUrls),
    };
    writePrivateJson(this.session.file('saved.json'), saved);
  }

  /** The last save, or none. Cookies come first: a frozen page can hold up the rest. */
  async stop(save: boolean): Promise<void> {
    clearTimeout(this.timer);
    if (save) {
      await this.writing;
      this.tabs.open.forEach((tab) => this.touched.add(tab));
      await this.checkpoint('hibernated');
      await this.refreshOrigins();
      await this.checkpoint('hibernated');
    }
    this.stopped = true;
  }
}
