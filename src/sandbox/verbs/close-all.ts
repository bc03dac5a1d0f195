import { MAIN_AGENT } from '../../shared/protocol/caller';
import { own } from '../../shared/text/text';
import { summarized } from '../command/outcome';
import { closeBrowser } from '../lifecycle/end-browser';
import { Session } from '../session/session';
import { defineVerb } from './define';
import { closeOwnTabs, closeOwnTabsIn } from '../actions/own-tabs';

export const closeAll = defineVerb({
  name: 'close-all',
  needsTab: false,
  endsBrowsers: 'all',

  async launch(invocation, runner) {
    const { deployment, caller } = invocation;
    const sessions = Session.allOf(deployment, caller.conversation);
    if (caller.agent !== MAIN_AGENT) return closeOwnTabsIn(sessions, invocation, runner);
    const closed = sessions.map((session) => session.launch?.name);
    const videoLinks = await Promise.all(
      sessions.map((session) => closeBrowser(invocation, session)),
    );
    return summarized(own(videoLinks.filter(Boolean).join('\n')), { closed });
  },

  run: closeOwnTabs,
});
