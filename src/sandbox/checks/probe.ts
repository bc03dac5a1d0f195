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
/** Failures that the stock client would hit too, so falling back would not help. */
const FATAL_CODES = /^(LIBRARIES|DISK|REMOTE)_/;

export type ProbeResult = Pick<Install, 'fallbackReason' | 'fallbackMayPass'>;

/** Runs the trial, and resolves to its error, if any. Rejects if a fallback would not help. */
async function tryOurDaemon(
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

function isUnsupportedVersion(failure: unknown): boolean {
  return failure instanceof Failure && failure.code === 'FAST_PATH_REQUIRED';
}

/**
 * Launches a real browser to test the install. If our daemon fails but the stock client works,
 * resolves to the reason. Rejects if neither works.
 */
export async function probe(given: Deployment): Promise<ProbeResult> {
  const conversation = `${NAME}${randomBytes(4).toString('hex')}`;
  // Keep only the origins, which name the trust store. A bad certificate must not fail the probe.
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
  // The current project's environment and config must not affect a test of the install.
  const launch = { ...described, env: {}, project: undefined, configured: undefined };
  try {
    writePrivateJson(settingsFile, deployment);
    let failure = await tryOurDaemon(requester, session, launch);
    if (!failure) return {};
    await runnerFor({ ...given.install, fallbackReason: messageOf(failure) }).start(
      requester,
      session,
      launch,
    );
    await stopBrowser(requester, session, 'discard');
    // The browser has now started once, so the first failure may have been transient.
    if (!isUnsupportedVersion(failure)) failure = await tryOurDaemon(requester, session, launch);
    if (!failure) return {};
    const fallbackReason =
      failure instanceof Failure ? failure.reason(maskOf(given.settings)) : messageOf(failure);
    return isUnsupportedVersion(failure)
      ? { fallbackReason }
      : { fallbackReason, fallbackMayPass: true };
  } finally {
    const files = [outputDirOf(given, conversation), stateOf(given).logs(conversation)];
    remove(session.recordFile, dirname(session.directory), ...files);
  }
}
