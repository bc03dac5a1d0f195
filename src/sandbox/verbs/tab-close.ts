import { MAIN_AGENT } from '../../shared/protocol/caller';
import { AgentError } from '../../shared/text/errors';
import { own, text } from '../../shared/text/text';
import { TAB_FLAG } from '../command/declaration';
import { defineVerb } from './define';
import { listTabs } from '../actions/tab-list';

export const tabClose = defineVerb({
  name: 'tab-close',
  needsTab: false,
  flags: { tab: TAB_FLAG },

  async run(call) {
    const { tabs } = call.browser;
    const { agent } = call.caller;
    const currentId = tabs.trails.currentId(agent);
    const ownTabId = tabs.trails.isGuest(agent) ? undefined : currentId;
    const name = call.request.flags.tab ?? call.request.args[0] ?? ownTabId;
    if (name === undefined) {
      throw new AgentError(
        text`You have no tab of your own to close. Name one: playwright-cli tab-close --tab=<id>`,
      );
    }
    const tab = tabs.find(name);
    if (agent !== MAIN_AGENT && tab.owner !== agent && tabs.trails.isUsedByOwner(tab)) {
      throw new AgentError(
        text`Tab ${own(tab.id)} is in use by ${own(tab.owner)}, and only that agent or the main one may close it.`,
        text`Run \`playwright-cli close\` to close your own tabs.`,
      );
    }
    await tabs.close(agent, tab);
    return listTabs(call);
  },
});
