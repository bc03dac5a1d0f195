import { AgentError, Failure } from '../../contract/errors';
import { categoryOf } from '../../contract/verbs';
import { shortUrl } from '../command/urls';
import { within } from '../system/waiting';
import { runTabVerb } from '../verbs';
import type { Call } from './call';
import { describePage } from './describe-page';
import { dismissModals } from './internals/page-state';
import { runStep } from './internals/step';
import { settle } from './settle';
import type { Tab } from './tab';

export interface Result {
  text: string;
  isError: boolean;
}

const ANSWER_PATIENCE_MS = 5_000;
const ACTION_BOUND_MS = 5_000;
const LOAD_BOUND_MS = 10_000;
/** Stock has waited for the load event already. */
const AFTER_NAVIGATION_BOUND_MS = 3_000;
/** The commands after which stock sleeps. */
const EXPECT_AN_EFFECT = /^(click|dblclick|drag|drop|upload|dialog-accept|dialog-dismiss)$/;

/** Makes sure that the page can take a command, and opens the watcher's window for an action. */
async function prepare(
  { browser, command, notes }: Call,
  tab: Tab,
  navigates: boolean,
  watched: boolean,
): Promise<void> {
  if (tab.state.crashed) {
    await browser.tabs.replacePage(tab);
    notes.push('The page had crashed, and was loaded afresh.');
  }
  if (navigates) await dismissModals(browser.stock, tab.page);
  // Chromium would drop a second navigation to the URL that it is still waiting for.
  if (navigates && tab.network.navigatingTo) await tab.interrupt('Page.stopLoading');
  if (tab.sharesWindow) await tab.page.bringToFront();
  const leaves = navigates && command.verb.name !== 'reload';
  const isBlank = tab.page.url() === 'about:blank' && !tab.watch.latest;
  if (!tab.state.modals.length && !(navigates && (isBlank || tab.network.navigatingTo))) {
    const answered = await within(
      navigates ? ANSWER_PATIENCE_MS / 2 : ANSWER_PATIENCE_MS,
      tab.watch.ask(watched ? 'begin' : 'ping').catch(() => true),
    );
    const loading = tab.network.navigatingTo;
    if (!answered && navigates) await browser.tabs.replacePage(tab);
    else if (!answered && loading)
      throw new AgentError(
        `The page is still loading ${shortUrl(loading)}. Run the command again in a moment, or leave with: playwright-cli goto <url>`,
      );
    else if (!answered && !tab.state.modals.length)
      throw new Failure(
        'PAGE_FROZEN',
        `The page in tab ${tab.id} does not answer, so the command did not run.`,
      );
  }
  if (leaves) tab.restoreUrl = undefined;
  if (watched) tab.network.begin();
}

/** Loads the page that a tab had before it was replaced. */
async function restore(call: Call, tab: Tab): Promise<void> {
  const url = tab.restoreUrl as string;
  tab.restoreUrl = undefined;
  if (url === 'about:blank' || url.startsWith('chrome-error:')) return;
  // Only the command that wakes a browser gets the whole story, and that may have been another agent's.
  if (!call.notes.length)
    call.notes.push(
      `Tab ${tab.id} was loaded afresh after a restart, so its refs and unsent input are gone.`,
    );
  tab.network.begin();
  try {
    await tab.page.goto(url, { waitUntil: 'domcontentloaded', timeout: 30_000 });
    await settle(tab, {
      boundMs: AFTER_NAVIGATION_BOUND_MS,
      loadBoundMs: AFTER_NAVIGATION_BOUND_MS,
      expectsEffect: false,
      signal: call.signal,
    });
  } catch (error) {
    if (error instanceof Failure) throw error;
    call.notes.push(`${shortUrl(url)} could not be loaded again. Run: playwright-cli goto <url>`);
  }
  void tab.watch.ask('end').catch(() => undefined);
}

/** Runs one command on a tab whose turn it is. An action returns once the page has settled, with what changed. */
export async function runOnTab(call: Call, tab: Tab): Promise<Result> {
  const { browser, command, cwd, signal, notes } = call;
  const { name } = command.verb;
  const kind = categoryOf(name)?.kind ?? 'act';
  const navigates = kind === 'navigate';
  const watched = navigates || kind === 'act';
  if (tab.closed) browser.tabs.find(tab.id);

  try {
    await prepare(call, tab, navigates, watched);
    if (tab.restoreUrl && !navigates && kind !== 'browser') {
      await restore(call, tab);
      await prepare(call, tab, false, watched);
    }
    let earlier = tab.latest;
    const result = await runStep(
      browser.stock,
      { page: tab.page, cwd, raw: command.raw, json: command.json, signal },
      async (step) => {
        await runTabVerb({ ...call, tab, step });
        if (!watched) return;
        const [boundMs, loadBoundMs] = navigates
          ? [AFTER_NAVIGATION_BOUND_MS, AFTER_NAVIGATION_BOUND_MS]
          : [ACTION_BOUND_MS, LOAD_BOUND_MS];
        const expectsEffect =
          !command.own.trial &&
          (EXPECT_AN_EFFECT.test(name) ||
            Boolean(command.flags.submit ?? command.own.submit) ||
            (name === 'press' && command.args[0] === 'Enter'));
        await step.unlessModal(async () => {
          const pending = await settle(tab, { boundMs, loadBoundMs, expectsEffect, signal });
          if (pending.length)
            notes.push(
              `Still pending: ${pending.slice(0, 4).join('; ')}. If you need its result, run: playwright-cli wait 'text:<what you expect>'`,
            );
        });
        const loading = tab.network.navigatingTo;
        if (loading)
          throw new AgentError(
            `The command ran, and the page is still loading ${shortUrl(loading)}. Run \`playwright-cli snapshot\` in a moment.`,
          );
        earlier = tab.latest;
        tab.skipsSnapshot = tab.isHuge;
      },
    );
    // A click on "Done" in a popup closes it, and stock then fails to describe it.
    if (
      tab.closed &&
      browser.stock.context.browser()?.isConnected() &&
      watched &&
      /closed/.test(result.text) &&
      !/^Call log/m.test(result.text)
    ) {
      notes.push(`Tab ${tab.id} closed itself. Run: playwright-cli tab-list`);
      return { text: command.json ? '{}' : '', isError: false };
    }
    if (
      !watched ||
      result.isError ||
      command.raw ||
      command.json ||
      tab.closed ||
      tab.state.modals.length
    )
      return result;
    const page = await describePage(call, tab, tab.latest !== earlier, navigates).catch(
      () => undefined,
    );
    return { text: [result.text, page].filter(Boolean).join('\n'), isError: false };
  } finally {
    tab.network.end();
    tab.onNextSnapshot = undefined;
    tab.skipsSnapshot = false;
    // With a dialog open, the action goes on when it is answered.
    if (watched && !tab.closed && !tab.state.modals.length)
      browser.stock.stoppable(undefined, () => void tab.watch.ask('end').catch(() => undefined));
  }
}
