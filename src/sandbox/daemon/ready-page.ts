import { AgentError, Failure } from '../../shared/text/errors';
import { own, text } from '../../shared/text/text';
import { AFTER_NAVIGATION } from '../browser/settle/settle';
import { pendingNotes } from '../browser/settle/settlement';
import { shortUrl } from '../command/urls';
import { acceptLeavePrompts, dismissModals } from '../stock/runtime/page-state';
import { StockTools } from '../stock/runtime/tools';
import { deadlineMs } from '../system/deadlines';
import type { TabVerb } from '../verbs/define';
import type { TabCall } from '../actions/call';
import type { Execution } from './execution';
import type { LeasedCall } from './lease-tab';

const RESTORE_TIMEOUT_MS = 30_000;
const LOST_WITH_PAGE = text`Lost: its history and unsent input.`;

/**
 * Removes whatever would block a navigation: dialogs, a pending load or a frozen page. A page that
 * is only slow is waited for.
 */
async function readyToLeave(
  { notices }: Execution,
  { browser, tab, lease }: LeasedCall,
): Promise<void> {
  const wasAskedToStay = tab.state.modals.some(({ asksToStay }) => asksToStay);
  await dismissModals(browser.stock, tab.page);
  if (wasAskedToStay) lease.atEnd(acceptLeavePrompts(browser.stock, tab.page));
  // Chromium would drop a second navigation to the URL that it is still waiting for.
  if (tab.network.navigatingTo) await tab.interrupt('Page.stopLoading');
  const isBlank = tab.page.url() === 'about:blank' && !tab.watch.latest;
  if (isBlank || tab.network.navigatingTo || tab.hasModal) return;
  if (await lease.watchPage(deadlineMs('PAGE_LEAVE'))) return;
  await browser.tabs.replacePage(tab);
  notices.push(
    text`The page in tab ${own(tab.id)} was frozen, so the tab was replaced. ${LOST_WITH_PAGE}`,
  );
}

async function requireResponsivePage(verb: TabVerb, { tab, lease }: LeasedCall): Promise<void> {
  if (tab.hasModal) return;
  const timeoutMs = deadlineMs('PAGE_BEFORE');

  const answered = await (verb.kind === 'act'
    ? lease.watchPage(timeoutMs)
    : tab.answersWithin(timeoutMs));
  if (answered || tab.hasModal) return;
  const loading = tab.network.navigatingTo;
  if (loading) {
    throw new AgentError(
      text`The page is still loading ${shortUrl(loading)}. Run the command again in a moment, or leave with: playwright-cli goto <url>`,
    );
  }
  throw new Failure(
    'PAGE_FROZEN',
    text`The page in tab ${own(tab.id)} does not answer, so the command did not run.`,
  );
}

/** Reloads the URL that a tab had before its page or its browser was replaced. */
async function restorePage(
  { notices, notes }: Execution,
  { tab, lease, caller }: LeasedCall,
  url: string,
): Promise<void> {
  if (url === 'about:blank' || url.startsWith('chrome-error:')) {
    tab.restoreUrl = undefined;
    return;
  }
  tab.reloadUnseenBy.set(caller.agent, {});
  lease.watchNetwork();
  try {
    await tab.endRestoreWith(() =>
      tab.page.goto(url, { waitUntil: 'domcontentloaded', timeout: RESTORE_TIMEOUT_MS }),
    );
    notes.push(...pendingNotes(await lease.settle(AFTER_NAVIGATION)));
  } catch (error) {
    if (error instanceof Failure) throw error;
    notices.push(text`${shortUrl(url)} could not be loaded again. Run: playwright-cli goto <url>`);
  }
  lease.stopWatching();
}

/** Makes sure that the page is responsive, and starts watching for the action's effects. */
export async function readyPage(
  execution: Execution,
  verb: TabVerb,
  call: LeasedCall,
): Promise<TabCall> {
  const { browser, tab, lease, cwd, signal, request } = call;
  browser.tabs.assertOpen(tab);
  if (tab.state.crashed) {
    await browser.tabs.replacePage(tab);
    execution.notices.push(text`The page had crashed, and was loaded afresh. ${LOST_WITH_PAGE}`);
  }
  if (tab.sharesWindow) await tab.page.bringToFront();

  if (verb.kind === 'navigate') await readyToLeave(execution, call);
  else if (tab.restoreUrl) await restorePage(execution, call, tab.restoreUrl);

  const stock = new StockTools(browser.stock, {
    page: tab.page,
    cwd,
    format: request.format,
    signal,
    nameRef: (ref) => tab.looks.nameOfRef(ref),
    knownFacts: () => tab.watch.freshFacts,
  });
  if (verb.kind !== 'navigate' && !verb.releasesPage) await requireResponsivePage(verb, call);
  if (verb.kind !== 'read') lease.watchNetwork();
  return { ...call, stock, targets: [], touched: execution.touched, typedRequest: request };
}
