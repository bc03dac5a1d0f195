/** Carries out what a person does in the live view. None of it is logged, errors included. */

import { MAIN_AGENT } from '../../../shared/protocol/caller';
import type { Input } from '../../../shared/protocol/live-view';
import { indented, own, text } from '../../../shared/text/text';
import { targetAt } from '../../actions/targets/points';
import type { Browser } from '../../browser/browser';
import { Looks } from '../../browser/tabs/looks';
import { runUnasked } from '../../browser/tabs/replay';
import { Tab } from '../../browser/tabs/tab';
import { viewportInPage } from '../../in-page/snippets';
import { keepControl, releaseControl } from '../../session/control';
import { evaluateIsolated } from '../../stock/runtime/evaluate';
import { TIMED_OUT, valueOr, within } from '../../system/waiting';
import { PasswordTracker, type Typing } from './password-tracker';
import { Prompts } from './prompts';

/** A page that is busy, or has opened a dialog, must not hold up the next input. */
const INPUT_PATIENCE_MS = 1_500;
const LOAD_TIMEOUT = { timeout: 30_000, waitUntil: 'commit' } as const;
const OPENS_PICKER = /^(Space|F4|Alt\+ArrowDown)$/;
const MAY_MOVE_FOCUS: Input['type'][] = ['down', 'tab', 'back', 'reload', 'take', 'release'];

type Pointing = Extract<Input, { x: number }>;

/** The tab that the live view shows. A popup comes to the front, as in the person's own browser. */
export function shownTab({ person, lastAction, tabs }: Browser): Tab | undefined {
  const popup = tabs.open.find(
    (tab) => person.tab && tab.opener === person.tab && tab.isUntold && !person.hasBeenOn.has(tab),
  );
  const ofPerson = person.isInControl ? [popup, person.tab, person.tab?.opener] : [];
  return [...ofPerson, lastAction?.tab, tabs.current(MAIN_AGENT), ...tabs.open].find(
    (tab) => tab && !tab.closed,
  );
}

export class PersonInput {
  /** The press that is under way has opened or closed a picker, and does not reach the page. */
  private isPressTaken = false;
  private readonly passwords: PasswordTracker;

  constructor(
    private readonly browser: Browser,
    private readonly prompts: Prompts,
  ) {
    this.passwords = new PasswordTracker(browser.typed);
  }

  /** `busy` means that a command of the agent's is still running on the tab, so that nothing was done. */
  async take(input: Input, linkEndsAt: number): Promise<'done' | 'busy' | 'lost'> {
    const { browser } = this;
    const { session, person, tabs } = browser;
    if (MAY_MOVE_FOCUS.includes(input.type)) this.passwords.endEntry();
    if (input.type === 'release') {
      this.prompts.closePicker();
      releaseControl(session);
      return 'done';
    }
    if (input.type !== 'take' && !person.isInControl)
      return input.type === 'move' ? 'done' : 'lost';

    const named = input.type === 'tab' ? tabs.open.find(({ id }) => id === input.id) : undefined;
    const tab = named ?? shownTab(browser);
    keepControl(session, linkEndsAt);
    if (!tab) return 'done';
    if (person.tab) for (const each of [tab, shownTab(browser) ?? tab]) person.hasBeenOn.add(each);
    person.tab = tab;
    if (input.type === 'take') await this.endRecordings(tab);
    if (tab.isLeased) return 'busy';

    const work = async (): Promise<'done' | 'lost'> => {
      await this.turnTo(tab);
      return (await this.perform(tab, input)) === false ? 'lost' : 'done';
    };
    const verdict = await tab.withLease(() =>
      within(
        INPUT_PATIENCE_MS,
        work().catch(() => 'done' as const),
      ),
    );
    browser.saved.afterCommand(tab, false);
    return verdict === TIMED_OUT ? 'done' : verdict;
  }

  /** False when it could not reach the page. */
  private async perform(tab: Tab, input: Input): Promise<unknown> {
    const { page } = tab;
    if (input.type === 'answer') return this.prompts.answer(tab, input);
    if (input.type === 'file') return this.prompts.addPiece(input);
    if (tab.hasModal) return !('text' in input) && input.type !== 'key';
    if ('x' in input) return this.point(tab, input);
    if ('text' in input || input.type === 'key') return this.type(tab, input);
    if (input.type === 'back' || input.type === 'reload') await tab.resendGuard.arm();
    if (input.type === 'back') return page.goBack(LOAD_TIMEOUT);
    return input.type === 'reload' ? page.reload(LOAD_TIMEOUT) : undefined;
  }

  private async point(tab: Tab, input: Pointing): Promise<void> {
    const { page, looks } = tab;
    const { width, height } =
      page.viewportSize() ?? (await evaluateIsolated(page.mainFrame(), viewportInPage));
    const point = { x: input.x * width, y: input.y * height };
    if (input.type === 'down') {
      const pressed = async (): ReturnType<Looks['identify']> =>
        looks.identify(page.locator(`aria-ref=${(await targetAt(tab, point)).selector}`));
      this.isPressTaken =
        this.prompts.closePicker() ||
        (await this.prompts.openPicker(
          tab,
          await valueOr(undefined, INPUT_PATIENCE_MS / 3, pressed()),
        ));
    }
    if (this.isPressTaken && (input.type === 'down' || input.type === 'up')) return;
    const moving = page.mouse.move(point.x, point.y);
    if (input.type === 'wheel') await moving.then(() => page.mouse.wheel(input.dx, input.dy));
    else if (input.type === 'move') await moving;
    else await Promise.all([moving, page.mouse[input.type]({ clickCount: input.clicks ?? 1 })]);
  }

  private async type(tab: Tab, input: Typing): Promise<void> {
    const { keyboard } = tab.page;
    const focused = await valueOr(undefined, INPUT_PATIENCE_MS / 3, this.passwords.checkFocus(tab));
    const key = input.type === 'key' ? input.key : input.text === ' ' ? 'Space' : '';
    const opens = OPENS_PICKER.test(key) || (key === 'Enter' && focused?.role === 'combobox');
    if (opens && (await this.prompts.openPicker(tab, focused))) return;

    this.passwords.expect(input);
    if (input.type === 'key') await keyboard.press(input.key);
    else if (input.type === 'paste' && focused)
      await tab.looks.inspector.call(focused.frame, 'paste', input.text);
    // A page may listen for keys, or move on to its next box after each.
    else
      await (/^(.|\d{4,12})$/s.test(input.text)
        ? keyboard.type(input.text)
        : keyboard.insertText(input.text));
    await this.passwords.checkFocus(tab);
  }

  /** A trace would hold what the person types, so it is ended first. */
  private async endRecordings(tab: Tab): Promise<void> {
    const { saved, stock } = this.browser;
    for (const verb of [...saved.recordings]) {
      saved.recordings.delete(verb);
      const result = await runUnasked(stock, { verb, args: [] }, tab.page);
      tab.pendingNotes.push(
        text`A person took control, so \`${own(verb)}\` was run:\n  ${indented(result ?? 'It failed.')}`,
      );
    }
  }

  /** Loads the page of a tab that has been hibernating. */
  private async turnTo(tab: Tab): Promise<void> {
    tab.wasUsedByPerson = true;
    if (tab.sharesWindow) await tab.page.bringToFront();
    const { restoreUrl } = tab;
    if (restoreUrl) await tab.endRestoreWith(() => tab.page.goto(restoreUrl, LOAD_TIMEOUT));
  }
}
