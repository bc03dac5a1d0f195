import { stateOf } from '../session/deployment';
import { wasOpened } from '../session/open-marks';
import { Session } from '../session/session';
import { describeLaunch } from '../stock/launch/describe-launch';
import { runningBrowsers, withBrowserLock } from './capacity';
import { spawnDaemon } from './daemon-process';
import type { Requester } from './browser-runner';

/** A model thinks for seconds after it has read the skill. Its browser starts meanwhile, if there is room. */
export async function startSpare(requester: Requester, session: Session): Promise<void> {
  const { deployment, caller } = requester;
  const { settings } = deployment;
  if (settings.remoteBrowser || settings.recordVideo) return;

  await withBrowserLock(requester, async () => {
    // A conversation that has had a browser has a login to wake, or one to be told about.
    const isFirst =
      !Session.allIn(stateOf(deployment), caller.conversation).length &&
      !wasOpened(deployment, session);
    if (!isFirst || runningBrowsers(deployment).length >= settings.maxBrowsers) return;
    const launch = describeLaunch(deployment, { name: 'default', mode: 'open', flags: {} });
    spawnDaemon(requester, session, launch, 'spare.json');
  });
}
