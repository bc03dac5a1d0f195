import { notOpenError } from '../lifecycle/not-open';
import { defineVerb } from './define';
import { listTabs } from '../actions/tab-list';

export const reset = defineVerb({
  name: 'reset',
  help: { args: '', summary: 'restart a wedged browser, keeping its login and tabs' },
  needsTab: false,
  endsBrowsers: 'own',
  subAgents: 'if-unshared',

  async launch(invocation, runner) {
    if (!invocation.session.launch) throw notOpenError(invocation);
    return runner.restart(invocation);
  },

  run: listTabs,
});
