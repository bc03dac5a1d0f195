/** Carries out what a person does in the live view. None of it is logged, errors included. */
import { MAIN_AGENT } from '../../shared/protocol/caller';
import type { Input } from '../../shared/protocol/live-view';
import { indented, own, text } from '../../shared/text/text';
import type { Browser } from '../browser/browser';
import { runUnasked } from '../browser/tabs/replay';
import { Tab } from '../browser/tabs/tab';
import { viewportInPage } from '../in-page/snippets';
import { keepControl, releaseControl } from '../session/control';
import { evaluateIsolated } from '../stock/runtime/evaluate';
import { modalOf } from '../stock/runtime/page-state';
import { valueOr } from '../system/waiting';

/** A page that is busy, or has opened a dialog, must not hold up the next input. */
const INPUT_PATIENCE_MS = 1_000;
const LOAD_TIMEOUT = { timeout: 30_000, waitUntil: 'commit' } as const;

type Pointing = Extract<Input, { x: number }>;

async function point({ page }: Tab, input: Pointing): Promise<void> {
  const { width, height } =
    page.viewportSize() ?? (await evaluateIsolated(page.mainFrame(), viewportInPage));
  const moving = page.mouse.move(input.x * width, input.y * height);
  if (input.type === 'wheel') await moving.then(() => page.mouse.wheel(input.dx, input.dy));
  else if (input.type === 'move') await moving;
  else await Promise.all([moving, page.mouse[input.type]({ clickCount: input.clicks ?? 1 })]);
}

async function perform({ stock }: Browser, tab: Tab, input: Input): Promise<unknown> {
  const { page } = tab;
  const modal = modalOf(stock, page);
  if (input.type === 'dialog') return modal?.answer(input.accept, input.text);
  if (modal) return undefined;
  if ('x' in input) return point(tab, input);
  if (input.type === 'key') return page.keyboard.press(input.key);
  // A single character is typed, for a page that listens for keys.
  if (input.type === 'text')
    return input.text.length === 1
      ? page.keyboard.type(input.text)
      : page.keyboard.insertText(input.text);
  if (input.type === 'back' || input.type === 'reload') await tab.resendGuard.arm();
  if (input.type === 'back') return page.goBack(LOAD_TIMEOUT);
  return input.type === 'reload' ? page.reload(LOAD_TIMEOUT) : undefined;
}

/** A trace would hold what the person types, so it is ended first. */
async function endRecordings({ saved, stock }: Browser, tab: Tab): Promise<void> {
  for (const verb of [...saved.recordings]) {
    saved.recordings.delete(verb);
    const result = await runUnasked(stock, { verb, args: [] }, tab.page);
    tab.pendingNotes.push(
      text`A person took control, so \`${own(verb)}\` was run:\n  ${indented(result ?? 'It failed.')}`,
    );
  }
}

/** Loads the page of a tab that has been hibernating. */
async function turnTo(browser: Browser, tab: Tab): Promise<void> {
  browser.person.tab = tab;
  tab.wasUsedByPerson = true;
  if (tab.sharesWindow) await tab.page.bringToFront();
  const { restoreUrl } = tab;
  if (restoreUrl) await tab.endRestoreWith(() => tab.page.goto(restoreUrl, LOAD_TIMEOUT));
}

/** The tab that the live view shows. */
export function shownTab({ person, lastAction, tabs }: Browser): Tab | undefined {
  const ofPerson = person.isInControl ? [person.tab, person.tab?.opener] : [];
  return [...ofPerson, lastAction?.tab, tabs.current(MAIN_AGENT), ...tabs.open].find(
    (tab) => tab && !tab.closed,
  );
}

/** False when a command of the agent's is still running on the tab, so that nothing was done. */
export async function takeInput(browser: Browser, input: Input): Promise<boolean> {
  const { session, person, tabs } = browser;
  if (input.type === 'release') releaseControl(session);
  if (input.type !== 'take' && !person.isInControl) return true;

  const named = input.type === 'tab' ? tabs.open.find(({ id }) => id === input.id) : undefined;
  const tab = named ?? shownTab(browser);
  keepControl(session);
  if (!tab) return true;
  person.tab = tab;
  if (input.type === 'take') await endRecordings(browser, tab);
  if (tab.isLeased) return false;

  await tab.withLease(async () => {
    const work = turnTo(browser, tab).then(() => perform(browser, tab, input));
    await valueOr(undefined, INPUT_PATIENCE_MS, work);
  });
  browser.saved.afterCommand(tab, false);
  return true;
}
