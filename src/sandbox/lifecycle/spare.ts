import { stateOf } from '../session/deployment';
import { wasOpened } from '../session/open-marks';
import { Session } from '../session/session';
import { describeLaunch } from '../stock/launch/describe-launch';
import { runningBrowsers, withBrowserLock } from './capacity';
import { spawnDaemon } from './daemon-process';
import type { Requester } from './browser-runner';

/**
 * Starts a browser ahead of `open`, if there is room, while the model is still thinking about the
 * skill that it has just read.
 */
export async function startSpare(requester: Requester, session: Session): Promise<void> {
  const { deployment, caller } = requester;
  const { settings } = deployment;
  if (settings.remoteBrowser || settings.recordVideo) return;

  await withBrowserLock(requester, async () => {
    // Only for a conversation's first browser: a later one has a login to restore, or a loss to
    // report.
    const isFirst =
      !Session.allIn(stateOf(deployment), caller.conversation).length &&
      !wasOpened(deployment, session);
    if (!isFirst || runningBrowsers(deployment).length >= settings.maxBrowsers) return;
    const launch = describeLaunch(deployment, { name: 'default', mode: 'open', flags: {} });
    spawnDaemon(requester, session, launch, 'spare.json');
  });
}
