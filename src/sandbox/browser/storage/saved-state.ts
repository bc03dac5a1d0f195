import type { LoginStep } from '../../../shared/protocol/journal';
import { diskFailureOf } from '../../../shared/text/errors';
import { print } from '../../../shared/text/print';
import { indented, own, text, type Wording } from '../../../shared/text/text';
import type { EndReason, Session } from '../../session/session';
import type { Sealed } from '../../session/vault';
import type { Stock } from '../../stock/runtime/boot';
import { isOwnFault, logFault } from '../../system/faults';
import { readJson, writePrivateJson } from '../../system/files';
import { valueOr } from '../../system/waiting';
import { replay, runUnasked, type SavedSettings } from '../tabs/replay';
import type { Tab } from '../tabs/tab';
import type { SavedTabs, Tabs } from '../tabs/tabs';
import type { Login, Storage, WholeLogin } from './login';
import type { BaseVersions } from './login-changes';
import type { SavedDatabase } from './origin-storage';
import type { ProfileCookies } from './profile-cookies';
import { MAX_REMEMBERED_DATABASE_CHARS, RememberedLogin } from './remembered';
import type { EntriesByOrigin } from './session-storage';

/** The content of `saved.json`. It is rewritten after commands, so that a crash loses little. */
interface Saved extends SavedTabs {
  formatVersion: 1;
  reason: EndReason;
  storage: Storage;
  /** Keyed by tab id. */
  sessionStorage?: Record<string, EntriesByOrigin>;
  /** When logins are remembered, `storage` and `sessionStorage` are encrypted in here instead. */
  sealed?: Sealed;
  baseUrls: Record<string, string>;
  /** This field and those below are missing from files written by release 0.1.0. */
  settings?: SavedSettings;
  recordings?: string[];
  /** Notes to give the agent when the browser wakes. */
  notes?: string[];
}

interface Secrets extends Pick<Saved, 'storage' | 'sessionStorage'> {
  agreed?: BaseVersions;
}

interface Parts {
  remembered?: RememberedLogin;
  session: Session;
  stock: Stock;
  tabs: Tabs;
  login: Login;
  /** For a browser with a profile, which stores the rest of the login itself. */
  profileCookies?: ProfileCookies;
}

const NO_STORAGE: Storage = { cookies: [], origins: [] };
const OTHER_KEY = text`The saved login was sealed with another key, as after a change of loginKey, so sign in again.`;
const CHECKPOINT_DELAY_MS = 700;
const MAX_UNSAVED_MS = 1_300;
const COOKIES_TIMEOUT_MS = 2_000;
const WAKE_REASON: Record<EndReason, string> = {
  running: 'had stopped unexpectedly and was restarted',
  hibernated: 'was hibernating and has woken',
  reset: 'was reset',
  upgraded: 'was restarted because the plugin was upgraded or reconfigured',
  policy: "was restarted under the admin's new policy, without its routes",
};

function isReadable(tab: Tab): boolean {
  return (
    !tab.closed && !tab.hasModal && !tab.network.navigatingTo && /^https?:/.test(tab.page.url())
  );
}

function wakeNote({ reason }: Saved, hasLosses: boolean): Wording {
  const what = hasLosses ? 'Its tabs and most of its login' : 'Its login and tabs';
  const age =
    reason === 'running' ? ' as they were last saved, IndexedDB as of its last hibernation' : '';
  return own(
    `The browser ${WAKE_REASON[reason]}. ${what} were kept${age}. Each page is loaded again from its address, which repeats whatever that does. Lost: unsent form input, history, refs and all that run-code has set up.`,
  );
}

/** Saves and restores a browser's login, tabs and settings. */
export class SavedState {
  readonly baseUrls = new Map<string, string>();
  /** The browser-wide settings. Each tab has its own too. */
  settings: SavedSettings = [];
  /** For each running trace or video, the verb that stops it. */
  readonly recordings = new Set<string>();
  private notes: string[] = [];
  private readonly touched = new Set<Tab>();
  private timer?: NodeJS.Timeout;
  private unsavedSince?: number;
  private writing: Promise<unknown> = Promise.resolve();
  private isStopped = false;

  constructor(private readonly parts: Parts) {}

  /** Resolves to notes for the agent. */
  async restore(): Promise<Wording[]> {
    const { session, stock, tabs, login, profileCookies, remembered } = this.parts;
    const stored = readJson<Saved>(session.file('saved.json'));
    const saved = stored?.formatVersion === 1 ? stored : undefined;
    const secrets = saved?.sealed ? this.unsealed<Secrets>(saved.sealed) : saved;
    const databases =
      (secrets && this.unsealed<SavedDatabase[]>(readJson(session.file('indexed-db.json')))) ?? [];
    let whole: WholeLogin = { ...(secrets?.storage ?? NO_STORAGE), databases };
    const keyNotes = (saved && !secrets) || remembered?.vault.hasOtherKey ? [OTHER_KEY] : [];
    if (remembered) {
      remembered.agreed = (secrets as Secrets | undefined)?.agreed ?? {};
      const restored = await remembered.restoredInto(whole);
      whole = restored.login;
      if (!saved && restored.sites.length)
        keyNotes.push(
          own(
            `Started signed in, with the user's remembered login for ${restored.sites.join(', ')}.`,
          ),
        );
    }
    await profileCookies?.restore(stock.context, saved && whole.cookies);
    const losses = profileCookies || !(saved || remembered) ? [] : await login.restore(whole);
    if (!saved) return [...keyNotes, ...losses];

    for (const [agent, url] of Object.entries(saved.baseUrls)) this.baseUrls.set(agent, url);
    await tabs.restore(saved, secrets?.sessionStorage);
    if (tabs.open.length) tabs.startingSessionStorage = {};
    this.settings = saved.reason === 'policy' ? [] : (saved.settings ?? []);
    const lostSettings = await replay(stock, this.settings);
    await this.write('running');

    const cutShort = (saved.recordings ?? []).map((verb) =>
      own(`The recording for \`${verb}\` was cut short.`),
    );
    const earlierNotes = (saved.notes ?? []).map((note) => indented(note));
    return [
      wakeNote(saved, losses.length > 0 || !secrets),
      ...keyNotes,
      ...losses,
      ...lostSettings,
      ...earlierNotes,
      ...cutShort,
    ];
  }

  private unsealed<T>(stored: Sealed | T | undefined): T | undefined {
    const isSealed = typeof stored === 'object' && stored !== null && 'salt' in stored;
    return isSealed ? this.parts.remembered?.vault.unseal<T>(stored) : (stored as T | undefined);
  }

  /** Reads and saves the IndexedDB databases. Resolves to notes on what was left out. */
  async saveDatabases(): Promise<Wording[]> {
    const { session, login, remembered } = this.parts;
    const losses = await login.readEverything();
    writePrivateJson(
      session.file('indexed-db.json'),
      remembered?.vault.seal(login.databases) ?? login.databases,
    );
    return losses;
  }

  /** Writes a changed login back to the user's vault. Resolves to the steps not yet audited. */
  async remember(tab?: Tab): Promise<LoginStep[]> {
    const { remembered, login, stock } = this.parts;
    if (!remembered) return [];
    if (tab && isReadable(tab)) await login.readWebStorage(tab);
    const askedAt = performance.now();
    const whole = await valueOr(undefined, COOKIES_TIMEOUT_MS, login.whole());
    if (whole && !stock.context.isClosed())
      await remembered.writeBack(whole, login.visitedOrigins, askedAt);
    return remembered.steps.splice(0);
  }

  /**
   * Schedules a background save. An urgent one, after a navigation that may be a login, starts at
   * once.
   */
  afterCommand(tab: Tab | undefined, isUrgent: boolean): void {
    if (tab) this.touched.add(tab);
    this.unsavedSince ??= Date.now();
    const isOverdue = Date.now() - this.unsavedSince > MAX_UNSAVED_MS;
    const save = (): void => {
      this.unsavedSince = undefined;
      this.writing = this.writing
        .then(() => this.checkpoint('running'))
        .catch((error: unknown) => {
          if (isOwnFault(error) || diskFailureOf(error)) logFault('saving the login', error);
        });
    };
    clearTimeout(this.timer);
    this.timer = setTimeout(save, isUrgent || isOverdue ? 0 : CHECKPOINT_DELAY_MS);
  }

  /** Saves everything. Cookies come first, in case the rest hangs. */
  async saveAll(): Promise<void> {
    const { stock, tabs, profileCookies } = this.parts;
    clearTimeout(this.timer);
    await this.writing;
    for (const tab of tabs.open) this.touched.add(tab);
    await this.checkpoint('hibernated');
    for (const verb of this.recordings) {
      const result = await runUnasked(stock, { verb, args: [] });
      if (!result) continue;
      this.recordings.delete(verb);
      this.notes.push(
        `A recording cannot go on after a restart, so \`${verb}\` was run first:\n${result}`,
      );
    }
    const losses = profileCookies ? [] : await this.saveDatabases();
    this.notes.push(...losses.map((loss) => print(loss)));
    await this.write('hibernated');
  }

  /** For a browser that is being closed: only a profile or a remembered login persists. */
  async saveWhatLasts(): Promise<void> {
    const { stock, tabs, profileCookies, remembered } = this.parts;
    profileCookies?.save(await stock.context.cookies());
    if (!remembered) return;
    clearTimeout(this.timer);
    await this.writing;
    for (const tab of tabs.open) this.touched.add(tab);
    await this.checkpoint('running');
  }

  /** Nothing is written after this, except by `addNote`. */
  stop(): void {
    clearTimeout(this.timer);
    this.isStopped = true;
  }

  addNote(note: string): void {
    const file = this.parts.session.file('saved.json');
    const saved = readJson<Saved>(file);
    try {
      if (saved) writePrivateJson(file, { ...saved, notes: [...(saved.notes ?? []), note] });
    } catch (error) {
      // The browser must still shut down on a full disk. It then wakes as it would after a crash.
      console.error(error);
    }
  }

  private async checkpoint(reason: EndReason): Promise<void> {
    const { login, remembered } = this.parts;
    const touched = [...this.touched];
    this.touched.clear();
    await Promise.all(touched.filter(isReadable).map((tab) => login.readWebStorage(tab)));
    if (remembered) {
      const isRemembered = (origin: string): boolean => remembered.siteOf(origin) !== undefined;
      await login.readSmallStorage(touched, isRemembered, MAX_REMEMBERED_DATABASE_CHARS);
    }
    await this.write(reason);
  }

  private async write(reason: EndReason): Promise<void> {
    const { session, stock, tabs, login, profileCookies, remembered } = this.parts;
    const askedAt = performance.now();
    const { databases, ...storage } = await login.whole();
    // A dying browser closes its pages one by one, which must not be saved as closed tabs.
    if (this.isStopped || stock.context.isClosed()) return;
    await remembered?.writeBack({ ...storage, databases }, login.visitedOrigins, askedAt);
    const sessionStorage = Object.fromEntries(
      tabs.open.map((tab) => [tab.id, tab.sessionStorage.entries]),
    );
    const sealed = remembered?.vault.seal({
      storage,
      sessionStorage,
      agreed: remembered.agreed,
    } satisfies Secrets);
    const saved: Saved = {
      formatVersion: 1,
      reason,
      ...tabs.save(),
      ...(sealed ? { storage: NO_STORAGE, sealed } : { storage, sessionStorage }),
      baseUrls: Object.fromEntries(this.baseUrls),
      settings: this.settings,
      recordings: [...this.recordings],
      notes: this.notes,
    };
    if (this.isStopped) return;
    writePrivateJson(session.file('saved.json'), saved);
    if (remembered && databases.length && reason === 'running')
      writePrivateJson(session.file('indexed-db.json'), remembered.vault.seal(databases));
    profileCookies?.save(storage.cookies);
  }
}
