/** Applies a person's live view input to the page. Nothing is logged, not even errors. */

import type { Input, ViewState } from '../../../shared/protocol/live-view';
import type { Mask } from '../../../shared/secrets/mask';
import { indented, own, text } from '../../../shared/text/text';
import { focusedField } from '../../actions/targets/element';
import { targetAt } from '../../actions/targets/points';
import type { Browser } from '../../browser/browser';
import { keepSecretsOffClipboard } from '../../browser/clipboard';
import { Looks } from '../../browser/tabs/looks';
import { runUnasked } from '../../browser/tabs/replay';
import { Tab } from '../../browser/tabs/tab';
import type { Point } from '../../in-page/protocol/reading';
import { viewportInPage } from '../../in-page/snippets';
import { controllerOf, keepControl, releaseControl } from '../../session/control';
import { evaluateIsolated } from '../../stock/runtime/evaluate';
import { TIMED_OUT, valueOr, within } from '../../system/waiting';
import { PasswordTracker, type Typing } from './password-tracker';
import type { Pickers } from './pickers';
import { Prompts } from './prompts';
import { shownTab } from './shown-tab';

/** A page that is busy or has opened a dialog must not block the next input. */
const INPUT_TIMEOUT_MS = 1_500;
const LOOKUP_TIMEOUT_MS = 10_000;
const DIALOG_CHECK_MS = 200;
const MAX_COPIED_CHARS = 10_000;
const LOAD_TIMEOUT = { timeout: 30_000, waitUntil: 'commit' } as const;
const OPENS_PICKER = /^(Space|Enter|F4|Alt\+ArrowDown)$/;
const CLOSES_SUGGESTIONS = /(Escape|Tab)$/;
const COPIES = /^Control\+[cx]$/;
const MAY_MOVE_FOCUS: Input['type'][] = ['down', 'tab', 'back', 'reload', 'take', 'release'];

type PointerInput = Extract<Input, { x: number }>;

/** Where a mouse press or a key goes. `lost` means that it is dropped. */
type Routing = 'to page' | 'to picker' | 'lost';

function keyOf(input: Input): string {
  if (input.type === 'key') return input.key;
  return input.type === 'text' && input.text === ' ' ? 'Space' : '';
}

async function pointOf({ page }: Tab, { x, y }: PointerInput): Promise<Point> {
  const { width, height } =
    page.viewportSize() ?? (await evaluateIsolated(page.mainFrame(), viewportInPage));
  return { x: x * width, y: y * height };
}

async function elementAt(tab: Tab, input: PointerInput): ReturnType<Looks['identify']> {
  const { selector } = await targetAt(tab, await pointOf(tab, input));
  return tab.looks.identify(tab.page.locator(`aria-ref=${selector}`));
}

function copiedOf({ watch: { copied } }: Tab, mask: Mask): ViewState['copied'] {
  if (!copied) return { refusal: 'nothing' };
  if (mask(copied) !== copied) return { refusal: 'secret' };
  return copied.length > MAX_COPIED_CHARS ? { refusal: 'tooLong' } : { text: copied };
}

export class PersonInput {
  /** The current mouse press was kept from the page, so its release must be too. */
  private isPressIntercepted = false;
  private copied: ViewState['copied'];
  private readonly passwords: PasswordTracker;

  constructor(
    private readonly browser: Browser,
    private readonly prompts: Prompts,
    private readonly pickers: Pickers,
  ) {
    this.passwords = new PasswordTracker(browser.typed);
  }

  takeCopied(): ViewState['copied'] {
    const { copied } = this;
    this.copied = undefined;
    return copied;
  }

  /** Returns `busy`, without applying the input, while an agent's command is running on the tab. */
  async apply(input: Input, viewer: string, linkEndsAt: number): Promise<'done' | 'busy' | 'lost'> {
    const { browser } = this;
    const { session, person, tabs } = browser;
    const hasControl = person.isInControl && controllerOf(session) === viewer;
    if (input.type !== 'take' && !hasControl)
      return input.type === 'move' || input.type === 'release' ? 'done' : 'lost';
    if (MAY_MOVE_FOCUS.includes(input.type)) this.passwords.endEntry();
    if (input.type === 'take' || input.type === 'release') this.pickers.close();
    if (input.type === 'release') {
      releaseControl(session);
      return 'done';
    }

    const named = input.type === 'tab' ? tabs.open.find(({ id }) => id === input.id) : undefined;
    const tab = named ?? shownTab(browser);
    keepControl(session, viewer, linkEndsAt);
    if (!tab) return 'done';
    if (person.tab) for (const each of [tab, shownTab(browser) ?? tab]) person.hasBeenOn.add(each);
    person.tab = tab;
    if (input.type === 'take') await this.endRecordings(tab);
    if (tab.isLeased) return 'busy';

    const verdict = await tab.withLease(() => this.deliver(tab, input));
    browser.saved.afterCommand(tab, false);
    return verdict;
  }

  private async deliver(tab: Tab, input: Input): Promise<'done' | 'lost'> {
    await valueOr(undefined, INPUT_TIMEOUT_MS, this.activate(tab));
    const routing = await this.route(tab, input);
    if (input.type === 'down') this.isPressIntercepted = routing !== 'to page';
    if (routing === 'lost') return 'lost';
    if (routing === 'to picker' || (input.type === 'up' && this.isPressIntercepted)) return 'done';
    const result = await valueOr(undefined, INPUT_TIMEOUT_MS, this.perform(tab, input));
    return result === false ? 'lost' : 'done';
  }

  /**
   * Native pickers do not appear in screenshots, so input that would open one must not reach the
   * page. If the page does not answer the lookup in time, the input is dropped.
   */
  private async route(tab: Tab, input: Input): Promise<Routing> {
    const mayOpen = input.type === 'down' || OPENS_PICKER.test(keyOf(input));
    // During a navigation the next page would answer the lookup, and the input was not meant for
    // it.
    if (!mayOpen || tab.hasModal || tab.network.navigatingTo) return 'to page';
    if (input.type === 'down') {
      const closesPicker = this.pickers.isBlocking(tab);
      this.pickers.close();
      if (closesPicker) return 'to picker';
    }
    const finding = (input.type === 'down' ? elementAt(tab, input) : focusedField(tab)).catch(
      () => undefined,
    );
    const endsAt = Date.now() + LOOKUP_TIMEOUT_MS;
    while ((await within(DIALOG_CHECK_MS, finding)) === TIMED_OUT)
      if (Date.now() > endsAt || shownTab(this.browser)?.hasModal) return 'lost';
    const element = await finding;
    if (!element) return 'to page';

    this.pickers.watch(tab, element.frame);
    // In a date field, Enter submits the form and opens no picker.
    if (keyOf(input) === 'Enter' && element.role !== 'combobox') return 'to page';
    const opening = this.pickers.openFor(tab, element).catch(() => false);
    const hasOpened = await valueOr(undefined, LOOKUP_TIMEOUT_MS, opening);
    if (hasOpened === undefined) return 'lost';
    return hasOpened ? 'to picker' : 'to page';
  }

  /** Resolves to false if the input did not reach the page. */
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

  private async point(tab: Tab, input: PointerInput): Promise<void> {
    const { mouse, keyboard } = tab.page;
    const { x, y } = await pointOf(tab, input);
    const moving = mouse.move(x, y);
    if (input.type === 'wheel') return moving.then(() => mouse.wheel(input.dx, input.dy));
    if (input.type === 'move') return moving;
    // Send these together, so that no modifier stays down if the press opens a dialog.
    const { modifiers = [], clicks = 1 } = input;
    await Promise.all([
      moving,
      ...modifiers.map((key) => keyboard.down(key)),
      mouse[input.type]({ clickCount: clicks }),
      ...modifiers.map((key) => keyboard.up(key)),
    ]);
  }

  /** The page's clipboard is not the person's, so the copied text is sent back to their view. */
  private async copy(tab: Tab, key: string): Promise<void> {
    const { mask } = this.browser;
    await tab.watch.ask('end');
    tab.watch.copied = undefined;
    await tab.page.keyboard.press(key);
    await tab.watch.ask('end');
    this.copied = copiedOf(tab, mask);
    await keepSecretsOffClipboard(tab, mask);
  }

  private async type(tab: Tab, input: Typing): Promise<void> {
    const { keyboard } = tab.page;
    const focused = await valueOr(undefined, INPUT_TIMEOUT_MS / 3, this.passwords.checkFocus(tab));
    if (CLOSES_SUGGESTIONS.test(keyOf(input))) this.pickers.close();
    else if (focused) this.pickers.watch(tab, focused.frame);

    this.passwords.beforeInput(input);
    if (COPIES.test(keyOf(input))) await this.copy(tab, keyOf(input));
    else if (input.type === 'key') await keyboard.press(input.key);
    else if (input.type === 'paste' && focused)
      await tab.looks.inspector.call(focused.frame, 'paste', input.text);
    // Use key events for a character or a numeric code: pages listen for them, or move to the next
    // box.
    else
      await (/^(.|\d{4,12})$/s.test(input.text)
        ? keyboard.type(input.text)
        : keyboard.insertText(input.text));
    await this.passwords.checkFocus(tab);
  }

  /** Stops any trace or recording, which would otherwise capture what the person types. */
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

  /** Brings the tab to the front, and reloads its page if it was hibernated. */
  private async activate(tab: Tab): Promise<void> {
    tab.wasUsedByPerson = true;
    if (tab.sharesWindow) await tab.page.bringToFront();
    const { restoreUrl } = tab;
    if (restoreUrl) await tab.endRestoreWith(() => tab.page.goto(restoreUrl, LOAD_TIMEOUT));
  }
}
