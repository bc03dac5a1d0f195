import { randomBytes } from 'node:crypto';
import { dirname, join } from 'node:path';
import { MAIN_AGENT, OPEN_CAP_SEC } from '../../shared/protocol/caller';
import { NO_POLICY } from '../../shared/protocol/settings';
import type { Install } from '../../shared/protocol/setup';
import { maskOf } from '../../shared/secrets/credentials';
import { Failure, messageOf } from '../../shared/text/errors';
import { runnerFor } from '../lifecycle/choose-runner';
import type { Requester } from '../lifecycle/browser-runner';
import { stopBrowser } from '../lifecycle/end-browser';
import { type Deployment, outputDirOf, stateOf } from '../session/deployment';
import { type Launch, Session } from '../session/session';
import { describeLaunch } from '../stock/launch/describe-launch';
import { SandboxFailure } from '../stock/launch/launch-failure';
import { remove, writePrivateJson } from '../system/files';
import { runTrial } from './trial';

const NAME = 'probe';
/** Stock's client would meet these too. */
const FATAL_CODES = /^(LIBRARIES|DISK|REMOTE)_/;

export type ProbeResult = Pick<Install, 'fallbackReason' | 'fallbackMayPass'>;

/** Resolves to the error that stopped our daemon, if any did. */
async function faultOfOurDaemon(
  requester: Requester,
  session: Session,
  launch: Launch,
): Promise<unknown> {
  try {
    await runTrial(requester, session, launch);
    return undefined;
  } catch (error) {
    if (
      error instanceof SandboxFailure ||
      (error instanceof Failure && FATAL_CODES.test(error.code))
    )
      throw error;
    return error;
  } finally {
    session.forget();
  }
}

function isLackOfVersion(fault: unknown): boolean {
  return fault instanceof Failure && fault.code === 'FAST_PATH_REQUIRED';
}

/** Launches a browser for real. Resolves to why our daemon does not work, if it does not; rejects when nothing does. */
export async function probe(given: Deployment): Promise<ProbeResult> {
  const conversation = `${NAME}${randomBytes(4).toString('hex')}`;
  // The trust store is named after these sites. A certificate that is unreadable must not fail the probe.
  const sites = given.settings.contextOptions?.clientCertificates?.map(({ origin }) => ({
    origin,
  }));
  const unlimited = {
    policy: NO_POLICY,
    secrets: [],
    recordVideo: false,
    contextOptions: sites && { clientCertificates: sites },
    maxBrowsers: Number.MAX_SAFE_INTEGER,
  };
  const deployment = { ...given, settings: { ...given.settings, ...unlimited } };
  const session = Session.named(deployment, conversation, NAME);
  const settingsFile = join(dirname(session.directory), 'settings.json');
  const caller = {
    conversation,
    agent: MAIN_AGENT,
    call: NAME,
    openSec: OPEN_CAP_SEC,
    audited: false,
  };
  const requester = { deployment, settingsFile, caller };
  const described = describeLaunch(deployment, { name: NAME, mode: 'open', flags: {} });
  // Nothing of the current project's has a say in a test of the install.
  const launch = { ...described, env: {}, project: undefined, configured: undefined };
  try {
    writePrivateJson(settingsFile, deployment);
    let fault = await faultOfOurDaemon(requester, session, launch);
    if (!fault) return {};
    await runnerFor({ ...given.install, fallbackReason: messageOf(fault) }).start(
      requester,
      session,
      launch,
    );
    await stopBrowser(requester, session, 'discard');
    // The browser has now started once, so the first fault may have been a passing one.
    if (!isLackOfVersion(fault)) fault = await faultOfOurDaemon(requester, session, launch);
    if (!fault) return {};
    const fallbackReason =
      fault instanceof Failure ? fault.reason(maskOf(given.settings)) : messageOf(fault);
    return isLackOfVersion(fault) ? { fallbackReason } : { fallbackReason, fallbackMayPass: true };
  } finally {
    const files = [outputDirOf(given, conversation), stateOf(given).logs(conversation)];
    remove(session.recordFile, dirname(session.directory), ...files);
  }
}
