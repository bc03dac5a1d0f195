import { MAIN_AGENT } from '../../shared/protocol/caller';
import { AgentError, Failure } from '../../shared/text/errors';
import { text } from '../../shared/text/text';
import type { Tab } from '../browser/tabs/tab';
import { refuseIfControlled } from '../session/control';
import { deadlineMs } from '../system/deadlines';
import { TIMED_OUT, within } from '../system/waiting';
import type { TabVerb } from '../verbs/define';
import type { Call, TabCall } from '../actions/call';
import { admitUrl } from '../actions/navigation';
import type { Execution } from './execution';

export type LeasedCall = Omit<TabCall, 'stock' | 'targets' | 'touched' | 'typedRequest'>;

function needsNewTab(
  { opensTab }: TabVerb,
  { browser: { tabs }, caller: { agent } }: Call,
): boolean {
  const hasOwnTab = tabs.current(agent) !== undefined && !tabs.trails.isGuest(agent);
  if (opensTab === 'always' || (opensTab === 'unless-owned' && !hasOwnTab)) return true;
  return agent === MAIN_AGENT && tabs.trails.currentId(agent) === undefined && !tabs.open.length;
}

async function chooseTab(verb: TabVerb, call: Call): Promise<{ tab: Tab; url?: string }> {
  const { tabs } = call.browser;
  const { agent } = call.caller;
  const { tab: tabName, label } = call.request.flags as { tab?: string; label?: string };
  // After a handover, the agent continues in the tab that the person used last.
  if (verb.asksPerson === 'handover') call.browser.person.handTabTo(agent);
  const named = tabName === undefined ? undefined : tabs.find(tabName);
  // Check the URL before opening a tab, so that a refused URL leaves no empty tab, and a relative
  // one resolves against the agent's current page.
  const typedUrl = verb.urlToVisit?.(call);
  const currentUrl = (named ?? tabs.current(agent))?.url;
  const url = typedUrl === undefined ? undefined : await admitUrl(call, typedUrl, currentUrl);
  if (named) return { tab: named, url };
  if (needsNewTab(verb, call))
    return { tab: await tabs.create(agent, verb.opensTab && label), url };

  const id = tabs.trails.currentId(agent);
  if (id !== undefined) return { tab: tabs.find(id), url };
  throw new AgentError(
    text`You have no tab yet. Run \`playwright-cli goto <url>\`, or pick one from \`playwright-cli tab-list\`.`,
  );
}

/** Finds or opens the command's tab, and runs `work` when it is this command's turn there. */
export async function leaseTab<T>(
  execution: Execution,
  verb: TabVerb,
  work: (call: LeasedCall) => Promise<T>,
): Promise<T> {
  const chosen = await within(deadlineMs('SILENCE'), chooseTab(verb, execution.call));
  if (chosen === TIMED_OUT)
    throw new Failure(
      'BROWSER_WEDGED',
      text`The browser does not open a tab, so the command did not run.`,
    );
  const { tab, url } = chosen;
  execution.place = { tab, url: tab.url, seen: tab.looks.viewOf(execution.call.caller.agent).seen };
  return tab.withLease((lease) => {
    const { browser } = execution.call;
    // A person may have taken control while this command waited for its turn.
    refuseIfControlled(browser.session);
    browser.lastAction = { tab };
    if (verb.kind !== 'read') {
      const { agent } = execution.call.caller;
      const action = { agent, verb: verb.name, startedAt: Date.now(), isRunning: true };
      tab.lastAction = action;
      lease.atEnd(() => (action.isRunning = false));
    }
    return work({ ...execution.call, tab, lease, url });
  });
}
