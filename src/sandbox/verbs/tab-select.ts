import { defineVerb } from './define';
import { listTabs } from '../actions/tab-list';

export const tabSelect = defineVerb({
  name: 'tab-select',
  needsTab: false,

  run(call) {
    const { tabs } = call.browser;
    const tab = tabs.find(call.request.args[0]);
    tabs.trails.select(call.caller.agent, tab);
    call.browser.lastAction = { tab };
    return listTabs(call);
  },
});
