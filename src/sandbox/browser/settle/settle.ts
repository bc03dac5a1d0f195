import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { Failure } from '../../../shared/text/errors';
import { text } from '../../../shared/text/text';
import type { PageReport, Pending } from '../../in-page/protocol/watcher';
import type { PageState } from '../../stock/runtime/page-state';
import { hasUntoldRequests } from '../../stock/runtime/server-side';
import { deadlineMs } from '../../system/deadlines';
import { TIMED_OUT, until, within } from '../../system/waiting';
import { isLongRunning, NetworkWatch, markLongRunning } from './network-watch';
import { PageWatch } from './page-watch';
import { DOWNLOAD, interruptedBy, pendingOn, SETTLED, type Settlement } from './settlement';

/** Stock sleeps this long after an action, and again after the action's requests. */
const STOCK_SLEEP_MS = 500;
/** A script or other resource that has just loaded may not have run in the page yet. */
const LAG_MS = 25;
const RETRY_MS = 5;
const REQUEST_EVENTS_TIMEOUT_MS = 200;
/** A page that waits for a held request may not answer at all. */
const HELD_TIMEOUT_MS = 1_000;
const MAX_FAILED_CHECKS = 50;
const HELD_WRITE = 'a write waits for approval';

export interface SettleOptions {
  timeoutMs: number;
  /** The timeout if the action loads a page, as a click on a link does. */
  loadTimeoutMs: number;
  /** The action should change the page, so keep waiting while nothing has changed. */
  expectsEffect: boolean;
  /** Do not wait for work that may never end, such as polling. */
  skipsEndlessWork?: boolean;
  /** Jump to the end of short animations instead of waiting for them. */
  finishesAnimations?: boolean;
}

/** The parts of a tab that `settle` uses. */
export interface WatchedTab {
  page: Page;
  watch: PageWatch;
  network: NetworkWatch;
  state: PageState;
  hasModal: boolean;
  closed: boolean;
}

/** Stock has waited for the load event already. */
export const AFTER_NAVIGATION: SettleOptions = {
  timeoutMs: 3_000,
  loadTimeoutMs: 3_000,
  expectsEffect: false,
};

export function afterAction(expectsEffect: boolean): SettleOptions {
  const timeoutMs = deadlineMs('SETTLE');
  return { timeoutMs, loadTimeoutMs: 2 * timeoutMs, expectsEffect };
}

/** When the stock CLI would have returned. Work that may never end is awaited until then. */
function stockReturnTime(tab: WatchedTab, reports: PageReport[], started: number): number {
  const requestEnds = reports.flatMap(({ requestEndedMsAgo }) =>
    requestEndedMsAgo === undefined ? [] : [Date.now() - requestEndedMsAgo],
  );
  if (tab.network.endedAt !== undefined) requestEnds.push(tab.network.endedAt);
  const firstSleepEnd = started + STOCK_SLEEP_MS;
  return requestEnds.length
    ? Math.max(firstSleepEnd, ...requestEnds) + STOCK_SLEEP_MS
    : firstSleepEnd;
}

/** Whether the page could still change through something that the watcher cannot track. */
function mayStillChange(
  { network }: WatchedTab,
  reports: PageReport[],
  expectsEffect: boolean,
): boolean {
  const inAnyFrame = (fact: keyof PageReport): boolean => reports.some((report) => report[fact]);
  if (inAnyFrame('changedJustNow') || network.openedChannel) return true;
  const serverMayPush = network.listening || inAnyFrame('polling');
  if (serverMayPush && inAnyFrame('sentWrite')) return true;
  const lacksEffect = expectsEffect && !inAnyFrame('changed');
  return lacksEffect && (serverMayPush || inAnyFrame('ticking'));
}

function pendingWork(tab: WatchedTab, reports: PageReport[]): Pending[] {
  const workerUrls = reports.flatMap((report) => report.workerUrls ?? []);
  tab.network.forget((request) => workerUrls.includes(request.url()));
  const claimedUrls = reports.flatMap((report) => report.claimedUrls);
  const pending = [
    ...reports.flatMap((report) => report.pending),
    ...tab.network.pending(claimedUrls),
  ];
  if (tab.state.downloading) pending.push({ label: DOWNLOAD, sureToEnd: true });
  if (!reports.length) pending.push({ label: 'the page is still loading', sureToEnd: true });
  return pending;
}

/** Each frame's report, or none during a navigation, when the page may not answer. */
async function check(
  tab: WatchedTab,
  { finishesAnimations }: SettleOptions,
): Promise<PageReport[] | 'failed'> {
  if (tab.network.navigatingTo) return sleep(RETRY_MS, []);
  const asking = tab.watch
    .ask(finishesAnimations ? 'fast-forward' : 'check')
    .catch(() => sleep(RETRY_MS, 'failed' as const));
  const reports = await within(
    tab.network.heldLabels.length ? HELD_TIMEOUT_MS : deadlineMs('PAGE_AFTER'),
    asking,
  );
  if (reports !== TIMED_OUT) return reports;
  if (tab.network.navigatingTo) return 'failed';
  throw new Failure('PAGE_FROZEN', text`The command ran, and then the page stopped answering.`);
}

/** Waits for Playwright's request events, which can arrive after the page's report. */
async function waitForRequestEvents({ page }: WatchedTab): Promise<void> {
  const haveArrived = (): boolean => !hasUntoldRequests(page, REQUEST_EVENTS_TIMEOUT_MS);
  if (!haveArrived())
    await until(haveArrived, { timeoutMs: REQUEST_EVENTS_TIMEOUT_MS, intervalMs: RETRY_MS });
  await nextTurn();
}

function interruptionOf(tab: WatchedTab, signal: AbortSignal): string | undefined {
  if (signal.aborted) return 'the command has ended';
  if (tab.page.isClosed()) return 'the tab has closed';
  if (tab.hasModal) return 'a dialog is open';
  if (tab.network.isNavigationHeld) return HELD_WRITE;
  return undefined;
}

/** Waits until nothing that the action started is pending. Call it through a `Lease`. */
export async function settle(
  tab: WatchedTab,
  options: SettleOptions,
  signal: AbortSignal,
): Promise<Settlement> {
  const started = Date.now();
  const firstDocument = tab.watch.latest?.document;
  let wasBusy = false;
  let failedChecks = 0;
  while (failedChecks < MAX_FAILED_CHECKS) {
    const interruption = interruptionOf(tab, signal);
    if (interruption) return interruptedBy(interruption);
    const reports = await check(tab, options);
    await waitForRequestEvents(tab);
    if (reports === 'failed' || signal.aborted) {
      failedChecks += 1;
      continue;
    }

    const allPending = pendingWork(tab, reports);
    const pending = allPending.filter(({ label }) => !tab.network.heldLabels.includes(label));
    const now = Date.now();
    const graceMs = options.skipsEndlessWork ? 0 : stockReturnTime(tab, reports, started) - now;
    const isLoading = !reports.length || reports[0].document !== firstDocument;
    const isBusy = pending.some(
      ({ label, sureToEnd, dueInMs = 0 }) =>
        (sureToEnd && !isLongRunning(label)) || (graceMs > 0 && dueInMs <= graceMs),
    );
    const justEnded = wasBusy && now - tab.network.lastActivity < LAG_MS;
    const mayChange =
      graceMs > 0 && mayStillChange(tab, reports, options.expectsEffect && !isLoading);
    const isOverdue = now - started >= (isLoading ? options.loadTimeoutMs : options.timeoutMs);
    wasBusy = isBusy;
    if (!isOverdue && (isBusy || justEnded || mayChange)) continue;

    const labels = [...new Set(pending.map(({ label }) => label).filter(Boolean))];
    if (isOverdue && now - started >= AFTER_NAVIGATION.timeoutMs && !tab.network.navigatingTo)
      markLongRunning(labels);
    if (labels.length) return pendingOn(labels);
    if (allPending.length > pending.length) return interruptedBy(HELD_WRITE);
    return isBusy || justEnded ? pendingOn(["the page's scripts"]) : SETTLED;
  }
  return pendingOn(['the page could not be checked']);
}
