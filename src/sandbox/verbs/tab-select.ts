import { defineVerb } from './define';
import { listTabs } from './support/tab-list';

export const tabSelect = defineVerb({
  name: 'tab-select',
  needsTab: false,

  run(call) {
    const { tabs } = call.browser;
    tabs.select(call.caller.agent, tabs.find(call.request.args[0]));
    return listTabs(call);
  },
});
