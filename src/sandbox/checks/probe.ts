import { randomBytes } from 'node:crypto';
import { dirname, join } from 'node:path';
import { MAIN_AGENT, OPEN_CAP_SEC } from '../../contract/caller';
import { maskOf } from '../../contract/credentials';
import { Failure, messageOf } from '../../contract/errors';
import { NO_POLICY } from '../../contract/settings';
import type { Install } from '../../contract/setup';
import type { Request } from '../command/request';
import { ask } from '../driver/daemon-client';
import { startDaemon } from '../driver/daemon-process';
import type { Requester } from '../driver/driver';
import { stopBrowser } from '../driver/end-browser';
import { startWithStock } from '../driver/stock-process';
import { type Deployment, outputDirOf } from '../session/deployment';
import { type Launch, Session } from '../session/session';
import { describeLaunch } from '../stock/launch';
import { SandboxFailure } from '../stock/launch-failure';
import { remove, writePrivateJson } from '../system/files';

const NAME = 'probe';
/** The label takes the field's text only after a timer, so a pass shows that translation, refs, input, settling and the diff all work. */
const PAGE = `data:text/html,<input id=word><button onclick="setTimeout(() => this.textContent = word.value + 'ed', 30)">probe</button>`;
/** Stock's client would meet these too. */
const FATAL_CODES = /^(LIBRARIES|DISK|REMOTE)_/;

async function tryOurDaemon(requester: Requester, session: Session, launch: Launch): Promise<void> {
  const send = async (verb: string, ...args: string[]): Promise<string> => {
    const plain = { flags: {}, stockFlags: {}, session: NAME, namesSession: true };
    const request: Request = { ...plain, verb, args, format: 'text' };
    const answer = await ask(requester, session, {
      op: 'request',
      argv: [JSON.stringify(request)],
    });
    return answer === 'not taken' ? answer : answer.stdout;
  };
  try {
    await startDaemon(requester, session, launch);
    await send('goto', PAGE);
    await send('fill', '#word', 'pass');
    const result = await send('click', 'role=button');
    if (!result.includes('button "passed"'))
      throw new Error(`a test click gave: ${result.replace(/\s+/g, ' ').slice(0, 200)}`);
  } finally {
    await stopBrowser(requester, session, 'discard');
  }
}

export type ProbeResult = Pick<Install, 'fallbackReason' | 'fallbackMayPass'>;

/** Resolves to the error that stopped our daemon, if any did. */
async function faultOfOurDaemon(
  requester: Requester,
  session: Session,
  launch: Launch,
): Promise<unknown> {
  try {
    await tryOurDaemon(requester, session, launch);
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
  const unlimited = {
    policy: NO_POLICY,
    secrets: [],
    recordVideo: false,
    contextOptions: undefined,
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
    await startWithStock(requester, session, launch);
    await stopBrowser(requester, session, 'discard');
    // The browser has now started once, so the first fault may have been a passing one.
    if (!isLackOfVersion(fault)) fault = await faultOfOurDaemon(requester, session, launch);
    if (!fault) return {};
    const fallbackReason =
      fault instanceof Failure ? fault.reason(maskOf(given.settings)) : messageOf(fault);
    return isLackOfVersion(fault) ? { fallbackReason } : { fallbackReason, fallbackMayPass: true };
  } finally {
    const output = outputDirOf(given, conversation);
    remove(session.recordFile, dirname(session.directory), output);
  }
}
