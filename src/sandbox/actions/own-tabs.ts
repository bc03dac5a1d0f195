/** For a sub-agent, every command that closes a browser closes only that agent's tabs. */
import { own, text } from '../../shared/text/text';
import { done, notice, type Outcome, resultSection } from '../command/outcome';
import type { BrowserRunner, Invocation } from '../lifecycle/browser-runner';
import type { Session } from '../session/session';
import type { Call } from './call';

/** Runs in the launcher. */
export async function closeOwnTabsIn(
  sessions: Session[],
  invocation: Invocation,
  runner: BrowserRunner,
): Promise<Outcome> {
  const reports: string[] = [];
  for (const session of sessions) {
    const name = session.launch?.name;
    if (name === undefined) continue;
    const request = { ...invocation.request, session: name };
    reports.push(await runner.closeOwnTabs({ ...invocation, session, request }));
  }
  if (reports.length) return notice(own(reports.join('\n')));
  return notice(text`Browser '${invocation.request.session}' is not open.`);
}

/** Runs in the daemon. */
export async function closeOwnTabs({ browser, caller: { agent } }: Call): Promise<Outcome> {
  const ownTabs = browser.tabs.open.filter(({ owner }) => owner === agent);
  for (const tab of ownTabs) await browser.tabs.close(agent, tab);
  browser.states.delete(agent);
  const ids = ownTabs.map(({ id }) => id).join(', ');
  const what = ids ? `Closed your tabs (${ids})` : 'You have no tab of your own';
  return done(resultSection(own(`${what}. The browser stays open for the other agents.`)));
}
