import { text } from '../../shared/text/text';
import { isControlled } from '../session/control';
import { Session } from '../session/session';
import { valueOr } from '../system/waiting';
import { Tab } from './tabs/tab';
import { Tabs } from './tabs/tabs';

const ANSWER_TIMEOUT_MS = 1_000;

/** A person who has taken control of the browser through the live view. */
export class Person {
  /** The tab that the person is on, or was on last. */
  tab?: Tab;
  readonly hasBeenOn = new WeakSet<Tab>();

  constructor(
    private readonly session: Session,
    private readonly tabs: Tabs,
  ) {}

  get isInControl(): boolean {
    return isControlled(this.session);
  }

  handTabTo(agent: string): void {
    const tab = [this.tab, this.tab?.opener].find((each) => each && !each.closed);
    this.tab = undefined;
    if (tab?.owner === agent) this.tabs.trails.select(agent, tab);
  }

  /**
   * Discards what the person copied and what the page logged, so that the agent does not see it.
   */
  async coverTracks(): Promise<void> {
    const used = this.tabs.open.filter((tab) => tab.wasUsedByPerson);
    await Promise.all(
      used.map(async (tab) => {
        tab.wasUsedByPerson = false;
        if (!tab.hasModal) await valueOr([], ANSWER_TIMEOUT_MS, tab.watch.ask('end'));
        tab.watch.copied = undefined;
        // A page may log every keystroke.
        await Promise.allSettled([tab.page.clearConsoleMessages()]);
        tab.pendingNotes.push(text`A person has used this tab since your last command on it.`);
      }),
    );
  }
}
