import { MAIN_AGENT } from '../../shared/protocol/caller';
import { own, text } from '../../shared/text/text';
import { summarized } from '../command/outcome';
import { closeBrowser } from '../lifecycle/end-browser';
import { defineVerb } from './define';
import { closeOwnTabs, closeOwnTabsIn } from '../actions/own-tabs';

export const close = defineVerb({
  name: 'close',
  needsTab: false,
  endsBrowsers: 'own',

  async launch(invocation, runner) {
    const { request, session, caller } = invocation;
    if (caller.agent !== MAIN_AGENT) return closeOwnTabsIn([session], invocation, runner);
    const name = request.session;
    if (!session.launch)
      return summarized(text`Browser '${name}' is not open.`, {
        session: name,
        status: 'not-open',
      });
    const videoLinks = own(await closeBrowser(invocation, session));
    return summarized(text`Browser '${name}' closed\n${videoLinks}`, {
      session: name,
      status: 'closed',
    });
  },

  run: closeOwnTabs,
});
