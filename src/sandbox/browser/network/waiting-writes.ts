/** Keeps the tabs, and the records that `confirm` asks about, in step with the writes that wait for a yes. */

import { withoutQuery } from '../../command/urls';
import { holdOf, setHold } from '../../session/questions';
import type { Browser } from '../browser';
import type { WriteSource } from './write-source';

/** A write that no page accounts for goes to whichever agent comes next. */
export function isForAgent(agent: string, write: WriteSource): boolean {
  return (write.agent ?? agent) === agent;
}

/** No card may show a write that has ceased to wait. */
export function pruneHold({ session, writes }: Browser, agent: string): void {
  const hold = holdOf(session, agent);
  if (!hold?.writes) return;
  const left = hold.writes.filter(({ id }) => writes?.waiting.some((write) => write.id === id));
  if (left.length < hold.writes.length)
    setHold(session, agent, left.length ? { ...hold, writes: left } : undefined);
}

/** Settling does not wait for these, and their pages' own timeouts are put off. */
export function followWaitingWrites(browser: Browser): void {
  const { tabs, writes } = browser;
  for (const tab of tabs.open) {
    const waiting = writes?.waiting.filter((write) => (write.tab ?? tab) === tab) ?? [];
    tab.network.heldLabels = waiting.map(({ method, url }) => `${method} ${withoutQuery(url)}`);
    tab.network.heldNavigations = waiting.flatMap(({ navigation, url }) => (navigation ? url : []));
    if (!tab.hasModal) tab.watch.ask(waiting.length ? 'put off' : 'go on').catch(() => undefined);
  }
  for (const agent of tabs.trails.agents) pruneHold(browser, agent);
}
