import { MAIN_AGENT } from '../../shared/protocol/caller';
import { own } from '../../shared/text/text';
import { summarized } from '../command/outcome';
import { killBrowser } from '../lifecycle/end-browser';
import { forgetBrowser } from '../session/open-marks';
import { Session } from '../session/session';
import { defineVerb } from './define';
import { closeOwnTabs, closeOwnTabsIn } from '../actions/own-tabs';

/** Kills only this conversation's browsers. Stock's version would kill all on the machine. */
export const killAll = defineVerb({
  name: 'kill-all',
  needsTab: false,
  endsBrowsers: 'all',

  async launch(invocation, runner) {
    const { deployment, caller } = invocation;
    const sessions = Session.allOf(deployment, caller.conversation);
    if (caller.agent !== MAIN_AGENT) return closeOwnTabsIn(sessions, invocation, runner);
    const pids = (await Promise.all(sessions.map(killBrowser))).filter((pid) => pid !== undefined);
    for (const session of sessions) forgetBrowser(deployment, session);

    const report = pids.map((pid) => `Killed daemon process ${pid}`);
    const processes = pids.length === 1 ? 'process' : 'processes';
    report.push(
      pids.length ? `Killed ${pids.length} daemon ${processes}.` : 'No daemon processes found.',
    );
    return summarized(own(report.join('\n')), { killed: pids.length, pids });
  },

  run: closeOwnTabs,
});
