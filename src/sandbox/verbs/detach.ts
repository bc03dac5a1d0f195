import { AgentError } from '../../shared/text/errors';
import { text } from '../../shared/text/text';
import { cliFor } from '../command/errors';
import { summarized } from '../command/outcome';
import { closeBrowser } from '../lifecycle/end-browser';
import { defineVerb } from './define';

export const detach = defineVerb({
  name: 'detach',
  needsTab: false,
  endsBrowsers: 'own',
  capability: 'attach',
  subAgents: 'if-unshared',

  async launch(invocation) {
    const { request, session } = invocation;
    const name = request.session;
    if (!session.launch)
      return summarized(text`Browser '${name}' is not attached.`, {
        session: name,
        status: 'not-attached',
      });
    if (session.launch.mode !== 'attach')
      throw new AgentError(
        text`Session '${name}' was not attached; use \`${cliFor(name)} close\` to stop it.`,
      );
    await closeBrowser(invocation, session);
    return summarized(text`Browser '${name}' detached\n`, { session: name, status: 'detached' });
  },
});
