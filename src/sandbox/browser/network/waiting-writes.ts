/** How the tabs bear with a write that waits for a yes. */

import { withoutQuery } from '../../command/urls';
import type { Browser } from '../browser';
import { Tab } from '../tabs/tab';

export function runningActionOf({ lastAction }: Browser): string | undefined {
  return lastAction?.tab.isLeased
    ? [lastAction.verb, lastAction.control].filter(Boolean).join(' ')
    : undefined;
}

/** Settling does not wait for these, and their pages' own timeouts are put off. */
export function followWaitingWrites({ tabs, writes }: Browser): void {
  const waiting = writes?.waiting ?? [];
  for (const tab of tabs.open) {
    tab.network.heldLabels = waiting.map(({ method, url }) => `${method} ${withoutQuery(url)}`);
    if (!tab.hasModal) tab.watch.ask(waiting.length ? 'put off' : 'go on').catch(() => undefined);
  }
}

/** A worker's request belongs to no tab, and so to whichever is used next. */
export function isForTab(
  { tabs }: Browser,
  tab: Tab | undefined,
  { url }: { url: string },
): boolean {
  const { hostname } = new URL(url);
  const hasAsked = ({ network }: Tab): boolean => network.hosts.has(hostname);
  if (tab && hasAsked(tab)) return true;
  return !tabs.open.some((other) => other.owner !== tab?.owner && hasAsked(other));
}
