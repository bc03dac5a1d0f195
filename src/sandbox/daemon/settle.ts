import { setTimeout as sleep } from 'node:timers/promises';
import { Failure } from '../../contract/errors';
import type { PageReport, Pending } from '../page/protocol';
import { within } from '../system/waiting';
import type { Tab } from './tab';

/** Stock sleeps this long after an action, and again after the action's requests. */
const STOCK_SLEEP_MS = 500;
const FROZEN_AFTER_MS = 8_000;

interface SettleOptions {
  boundMs: number;
  /** A page load, as after a click on a link, gets this long instead. */
  loadBoundMs: number;
  /** The action ought to show something, so its showing nothing yet is a reason to wait. */
  expectsEffect: boolean;
  signal: AbortSignal;
}

/** When stock would have returned. Work that may never end is given until then. */
function stockHorizon(tab: Tab, reports: PageReport[], started: number): number {
  const ends = [
    tab.network.endedAt,
    ...reports.map(({ requestEndedMsAgo }) =>
      requestEndedMsAgo === undefined ? undefined : Date.now() - requestEndedMsAgo,
    ),
  ].filter((end) => end !== undefined);
  return (ends.length ? Math.max(started + STOCK_SLEEP_MS, ...ends) : started) + STOCK_SLEEP_MS;
}

/** Whether an effect could still arrive by a way that cannot be watched. */
function mayStillChange({ network }: Tab, reports: PageReport[], expectsEffect: boolean): boolean {
  const any = (key: 'stirred' | 'changed' | 'ticking' | 'polling' | 'wrote'): boolean =>
    reports.some((report) => report[key]);
  const hearsFromServer = network.listening || any('polling');
  return (
    any('stirred') ||
    network.openedChannel ||
    (any('wrote') && hearsFromServer) ||
    (expectsEffect && !any('changed') && (any('ticking') || hearsFromServer))
  );
}

/** Waits until what an action set off is done. Resolves to what was still pending when it stopped waiting. */
export async function settle(
  tab: Tab,
  { boundMs, loadBoundMs, expectsEffect, signal }: SettleOptions,
): Promise<string[]> {
  const started = Date.now();
  const firstDocument = tab.watch.latest?.document;
  let wasBusy = false;
  for (
    let faults = 0;
    !signal.aborted && !tab.page.isClosed() && !tab.state.modals.length && faults < 50;
  ) {
    const navigation = tab.network.navigatingTo;
    // During a navigation the page may not answer, so only the request is watched.
    const reports = navigation
      ? await sleep(5, [])
      : await within(
          FROZEN_AFTER_MS,
          tab.watch.ask('check').catch(() => null),
        );
    if (reports === undefined && !tab.network.navigatingTo)
      throw new Failure('PAGE_FROZEN', 'The command ran, and then the page stopped answering.');
    if (!reports) {
      faults += 1;
      await sleep(5);
      continue;
    }

    const pending: Pending[] = [
      ...reports.flatMap((report) => report.pending),
      ...tab.network.pending(reports.flatMap((report) => report.claimedUrls)),
      ...(tab.state.downloading ? [{ label: 'a download', firm: true }] : []),
      ...(navigation ? [{ label: 'the page is still loading', firm: true }] : []),
    ];
    const now = Date.now();
    const remaining = stockHorizon(tab, reports, started) - now;
    const loading = navigation !== undefined || reports[0].document !== firstDocument;
    const busy = pending.some(
      ({ firm, dueInMs = 0 }) => firm || (remaining > 0 && dueInMs <= remaining),
    );
    // What ended outside the page, a script for one, may not have run there yet.
    const justEnded = wasBusy && now - tab.network.lastActivity < 25;
    const waits =
      busy ||
      justEnded ||
      (remaining > 0 && mayStillChange(tab, reports, expectsEffect && !loading));
    if (!waits || now - started >= (loading ? loadBoundMs : boundMs))
      return [...new Set(pending.map(({ label }) => label).filter(Boolean))];
    wasBusy = busy;
  }
  return [];
}
