/**
 * Sessions are stored per policy. When an admin changes an agent's policy, this moves its sessions
 * to the new one.
 */
import { existsSync } from 'node:fs';
import { MAIN_AGENT } from '../../shared/protocol/caller';
import { isGuarded } from '../../shared/protocol/settings';
import { stateOf } from '../session/deployment';
import { forgetBrowser, markOpen } from '../session/open-marks';
import { Session, type Launch } from '../session/session';
import { describeLaunch } from '../stock/launch/describe-launch';
import { move, writePrivateJson } from '../system/files';
import { withBrowserLock } from './capacity';
import type { Requester } from './browser-runner';
import { retireBrowser } from './end-browser';

function wasOpenedBy({ caller }: Requester, session: Session): boolean {
  const { launch } = session;
  if (launch?.openerIdentity) return launch.openerIdentity === caller.identity;
  // Release 0.1.0 did not record the opener, only which agents had tabs.
  return (
    launch !== undefined &&
    caller.agent === MAIN_AGENT &&
    session.agentsWithTabs.includes(MAIN_AGENT)
  );
}

/** The old launch, without the flags that the new settings would refuse. */
function launchUnderNewPolicy({ deployment, caller }: Requester, old: Launch): Launch {
  const { settings } = deployment;
  const flags = { ...old.flags };
  if (isGuarded(settings) || settings.remoteBrowser) {
    delete flags.config;
    delete flags.browser;
  }
  if (settings.policy.denied.includes('storage') || settings.remoteBrowser) delete flags.profile;
  if (settings.remoteBrowser) delete flags.persistent;
  const { name, mode, openedBy } = old;
  return describeLaunch(deployment, {
    name,
    mode,
    flags,
    openedBy,
    openerIdentity: caller.identity,
  });
}

function sessionsUnderOldPolicy(requester: Requester): Session[] {
  const { deployment, caller } = requester;
  const current = Session.allOf(deployment, caller.conversation).map(({ directory }) => directory);
  return Session.allIn(stateOf(deployment), caller.conversation).filter(
    (session) => !current.includes(session.directory) && wasOpenedBy(requester, session),
  );
}

async function carryOver(requester: Requester, old: Session): Promise<void> {
  const { deployment, caller } = requester;
  const launch = old.launch as Launch;
  const moved = Session.named(deployment, caller.conversation, launch.name);
  await retireBrowser(requester, old);
  // If another agent already uses this name under the new policy, leave the old login in place.
  if (existsSync(moved.directory)) return;
  if (launch.mode === 'open') {
    const newLaunch = launchUnderNewPolicy(requester, launch);
    old.noteWhyItEnded('policy');
    move(old.directory, moved.directory);
    writePrivateJson(moved.file('launch.json'), newLaunch);
    markOpen(deployment, moved);
  }
  forgetBrowser(deployment, old);
}

/**
 * Ends the browsers that this agent opened under another policy, and moves their logins to the
 * current one.
 */
export async function carryOverBrowsers(requester: Requester): Promise<void> {
  if (!sessionsUnderOldPolicy(requester).length) return;
  await withBrowserLock(requester, async () => {
    for (const session of sessionsUnderOldPolicy(requester)) await carryOver(requester, session);
  });
}
