import { AgentError } from '../../contract/errors';
import type { Call, StepCall } from '../daemon/call';
import type { Tab } from '../daemon/tab';
import { within } from '../system/waiting';

/** A page that is busy has no title, rather than holding up the list. */
async function titleOf(tab: Tab): Promise<string> {
  return tab.restoreUrl || tab.state.modals.length
    ? ''
    : ((await within(
        300,
        tab.page.title().catch(() => ''),
      )) ?? '');
}

/** Stock's list, with each tab's id, label and owner unless a program is reading. */
export async function listTabs({ browser: { tabs }, caller, command }: Call): Promise<string> {
  const current = tabs.current(caller.agent);
  const lines = await Promise.all(
    tabs.open.map(async (tab, index) => {
      const ours =
        command.raw || command.json
          ? ''
          : ` id=${tab.id}${tab.label ? ` label=${tab.label}` : ''} owner=${tab.owner}`;
      return `- ${index}:${tab === current ? ' (current)' : ''} [${await titleOf(tab)}](${tab.url})${ours}`;
    }),
  );
  return lines.join('\n') || 'No open tabs. Navigate to a URL to create one.';
}

export async function tabList(call: StepCall): Promise<void> {
  call.step.say(await listTabs(call));
}

export async function tabSelect(call: StepCall): Promise<void> {
  const { tabs } = call.browser;
  tabs.select(call.caller.agent, tabs.find(call.command.args[0]));
  await tabList(call);
}

export async function tabClose(call: StepCall): Promise<void> {
  const {
    browser: { tabs },
    command,
    caller: { agent },
  } = call;
  const named = command.own.tab ?? command.args[0];
  const id = tabs.currentId(agent);
  if (named === undefined && (id === undefined || tabs.isGuest(agent)))
    throw new AgentError(
      'You have no tab of your own to close. Name one: playwright-cli tab-close --tab=<id>',
    );
  await tabs.close(agent, tabs.find(String(named ?? id)));
  await tabList(call);
}

/** A sub-agent's `close`. */
export async function closeOwnTabs({ browser, caller: { agent }, step }: StepCall): Promise<void> {
  const own = browser.tabs.open.filter(({ owner }) => owner === agent);
  for (const tab of own) await browser.tabs.close(agent, tab);
  browser.states.delete(agent);
  step.say(
    `${own.length ? `Closed your tabs (${own.map(({ id }) => id).join(', ')})` : 'You have no tab of your own'}. The browser stays open for the other agents.`,
  );
}
