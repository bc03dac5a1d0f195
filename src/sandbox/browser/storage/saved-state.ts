import { diskFailureOf } from '../../../shared/text/errors';
import { print } from '../../../shared/text/print';
import { indented, own, type Wording } from '../../../shared/text/text';
import type { EndReason, Session } from '../../session/session';
import type { Stock } from '../../stock/runtime/boot';
import { isOwnFault, logFault } from '../../system/faults';
import { readJson, writePrivateJson } from '../../system/files';
import type { Login, Storage } from './login';
import type { ProfileCookies } from './profile-cookies';
import { replay, runUnasked, type SavedSettings } from '../tabs/replay';
import type { Tab } from '../tabs/tab';
import type { SavedTabs, Tabs } from '../tabs/tabs';

/** `saved.json`. It is rewritten after commands, so that a crash loses little. */
interface Saved extends SavedTabs {
  formatVersion: 1;
  reason: EndReason;
  storage: Storage;
  baseUrls: Record<string, string>;
  /** Release 0.1.0 wrote none of the rest. */
  settings?: SavedSettings;
  recordings?: string[];
  /** What the agent must be told when the browser wakes. */
  notes?: string[];
}

interface Parts {
  session: Session;
  stock: Stock;
  tabs: Tabs;
  login: Login;
  /** For a browser with a profile, which keeps the rest of the login by itself. */
  profileCookies?: ProfileCookies;
}

const CHECKPOINT_DELAY_MS = 700;
const MAX_UNSAVED_MS = 1_300;
const WHY: Record<EndReason, string> = {
  running: 'had stopped unexpectedly and was restarted',
  hibernated: 'was hibernating and has woken',
  reset: 'was reset',
  upgraded: 'was restarted because the plugin was upgraded or reconfigured',
  policy: "was restarted under the admin's new policy, without its routes",
};

function wakeNote({ reason }: Saved, hasLosses: boolean): Wording {
  const what = hasLosses ? 'Its tabs and most of its login' : 'Its login and tabs';
  const age =
    reason === 'running' ? ' as they were last saved, IndexedDB as of its last hibernation' : '';
  return own(
    `The browser ${WHY[reason]}. ${what} were kept${age}. Each page is loaded again from its address, which repeats whatever that does. Lost: unsent form input, session storage, history, refs and all that run-code has set up.`,
  );
}

/** Saves and restores what makes a browser the agent's own. */
export class SavedState {
  readonly baseUrls = new Map<string, string>();
  /** Those that hold for the whole browser. Each tab has its own too. */
  settings: SavedSettings = [];
  /** For each trace or video that is running, the command that ends it. */
  readonly recordings = new Set<string>();
  private notes: string[] = [];
  private readonly touched = new Set<Tab>();
  private timer?: NodeJS.Timeout;
  private unsavedSince?: number;
  private writing: Promise<unknown> = Promise.resolve();
  private isStopped = false;

  constructor(private readonly parts: Parts) {}

  /** Resolves to what the agent must be told, which for a new browser is nothing. */
  async restore(): Promise<Wording[]> {
    const { session, stock, tabs, login, profileCookies } = this.parts;
    const saved = readJson<Saved>(session.file('saved.json'));
    if (saved?.formatVersion !== 1) {
      await profileCookies?.restore(stock.context);
      return [];
    }
    for (const [agent, url] of Object.entries(saved.baseUrls)) this.baseUrls.set(agent, url);
    await profileCookies?.restore(stock.context, saved.storage.cookies);
    const losses = profileCookies ? [] : await login.restore(saved.storage);
    await tabs.restore(saved);
    this.settings = saved.reason === 'policy' ? [] : (saved.settings ?? []);
    const lostSettings = await replay(stock, this.settings);
    await this.write('running');

    const cutShort = (saved.recordings ?? []).map((verb) =>
      own(`The recording for \`${verb}\` was cut short.`),
    );
    const earlierNotes = (saved.notes ?? []).map((note) => indented(note));
    return [
      wakeNote(saved, losses.length > 0),
      ...losses,
      ...lostSettings,
      ...earlierNotes,
      ...cutShort,
    ];
  }

  /** Saves soon after a command, off its path. A navigation may have been a login, so that is saved at once. */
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

  /** Saves everything. Cookies come first, in case the rest does not end. */
  async saveAll(): Promise<void> {
    const { stock, tabs, login, profileCookies } = this.parts;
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
    const losses = profileCookies ? [] : await login.readEverything();
    this.notes.push(...losses.map((loss) => print(loss)));
    await this.write('hibernated');
  }

  /** For a browser that is closed, of which only a profile lasts. */
  async saveProfileCookies(): Promise<void> {
    const { stock, profileCookies } = this.parts;
    profileCookies?.save(await stock.context.cookies());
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
      // On a full disk, the browser must end all the same. It then wakes as after a crash.
      console.error(error);
    }
  }

  private async checkpoint(reason: EndReason): Promise<void> {
    const readable = [...this.touched].filter(
      (tab) => !tab.closed && !tab.hasModal && /^https?:/.test(tab.page.url()),
    );
    this.touched.clear();
    await Promise.all(readable.map(({ page }) => this.parts.login.readLocalStorage(page)));
    await this.write(reason);
  }

  private async write(reason: EndReason): Promise<void> {
    const { session, stock, tabs, login, profileCookies } = this.parts;
    const storage = await login.current();
    // The pages of a dying browser close one by one, which is not the agent closing its tabs.
    if (this.isStopped || stock.context.isClosed()) return;
    const saved: Saved = {
      formatVersion: 1,
      reason,
      ...tabs.save(),
      storage,
      baseUrls: Object.fromEntries(this.baseUrls),
      settings: this.settings,
      recordings: [...this.recordings],
      notes: this.notes,
    };
    writePrivateJson(session.file('saved.json'), saved);
    profileCookies?.save(storage.cookies);
  }
}
