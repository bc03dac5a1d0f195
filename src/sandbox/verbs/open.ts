import { MAIN_AGENT } from '../../contract/caller';
import { AgentError } from '../../contract/errors';
import { text } from '../../contract/text';
import { stringFlag } from '../command/declaration';
import { openSummary } from '../command/open-summary';
import { resolveUrl } from '../command/urls';
import { describeLaunch } from '../stock/launch';
import { defineVerb } from './define';
import { visit } from './support/navigation';

export const open = defineVerb({
  name: 'open',
  needsTab: true,
  kind: 'navigate',
  opensBrowser: true,
  opensTab: 'unless-owned',
  flagCapabilities: { profile: 'storage' },
  flags: { 'base-url': stringFlag('resolve paths such as /orders against this url') },

  async launch(invocation, driver) {
    const { deployment, request, session, caller } = invocation;
    const { agent } = caller;
    const { session: name, stockFlags } = request;
    const launch = describeLaunch(deployment, { name, mode: 'open', stockFlags, openedBy: agent });
    const previous = session.launch;
    if (!previous) return driver.open(invocation, launch);

    const isSubAgent = agent !== MAIN_AGENT;
    const takesAnyBrowser = isSubAgent && !Object.keys(launch.flags).length;
    if (previous.signature === launch.signature || takesAnyBrowser) return driver.open(invocation);
    if (isSubAgent && session.users.some((user) => user !== agent)) {
      throw new AgentError(
        text`Other agents use this browser, and these flags would restart it. Drop them, or open one of your own with -s=<name>.`,
      );
    }
    return driver.open(invocation, launch);
  },

  urlToVisit({ browser: { tabs, saved }, request, caller: { agent } }) {
    const baseUrl = request.flags['base-url'];
    if (baseUrl) saved.baseUrls.set(agent, resolveUrl(baseUrl));
    if (request.args.length) return request.args[0];
    if (baseUrl) return '.';
    // A bare `open` of a live browser must not wipe the page that the agent is on.
    return tabs.current(agent) && !tabs.isGuest(agent) ? undefined : 'about:blank';
  },

  summary: ({ request }) => openSummary(request, process.pid),
  run: visit,
});
