/** Keeps the tabs, and the hold records that `confirm` reads, in sync with the held writes. */

import { withoutQuery } from '../../command/urls';
import { holdOf, setHold } from '../../session/questions';
import type { Browser } from '../browser';
import type { WriteSource } from './write-source';

/** A write with no known agent belongs to whichever agent asks. */
export function isForAgent(agent: string, write: WriteSource): boolean {
  return (write.agent ?? agent) === agent;
}

/**
 * Drops writes that are no longer held from the agent's hold record, so that no card shows them.
 */
export function pruneHold({ session, writes }: Browser, agent: string): void {
  const hold = holdOf(session, agent);
  if (!hold?.writes) return;
  const left = hold.writes.filter(({ id }) => writes?.waiting.some((write) => write.id === id));
  if (left.length < hold.writes.length)
    setHold(session, agent, left.length ? { ...hold, writes: left } : undefined);
}

/**
 * Tells each tab which writes are held, so that settling skips them and the page's timeouts pause.
 */
export function syncHeldWrites(browser: Browser): void {
  const { tabs, writes } = browser;
  for (const tab of tabs.open) {
    const waiting = writes?.waiting.filter((write) => (write.tab ?? tab) === tab) ?? [];
    tab.network.heldLabels = waiting.map(({ method, url }) => `${method} ${withoutQuery(url)}`);
    tab.network.heldNavigations = waiting.flatMap(({ navigation, url }) => (navigation ? url : []));
    if (!tab.hasModal) tab.watch.ask(waiting.length ? 'put off' : 'go on').catch(() => undefined);
  }
  for (const agent of tabs.trails.agents) pruneHold(browser, agent);
}
