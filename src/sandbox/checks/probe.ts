import { randomBytes } from 'node:crypto';
import { dirname, join } from 'node:path';
import { MAIN_AGENT, OPEN_CAP_SEC } from '../../contract/caller';
import { maskOf } from '../../contract/credentials';
import { Failure, messageOf } from '../../contract/errors';
import { Layout } from '../../contract/layout';
import { NO_POLICY } from '../../contract/settings';
import type { Request } from '../command/request';
import { ask } from '../driver/daemon-client';
import { startDaemon } from '../driver/daemon-process';
import type { Requester } from '../driver/driver';
import { stopBrowser } from '../driver/end-browser';
import { startWithStock } from '../driver/stock-process';
import type { Deployment } from '../session/deployment';
import { Session, type Launch } from '../session/session';
import { describeLaunch } from '../stock/launch';
import { remove, writePrivateJson } from '../system/files';

const NAME = 'probe';
/** The label changes only after a timer, so a pass shows that translation, refs, settling and the diff all work. */
const PAGE = `data:text/html,<button onclick="setTimeout(() => this.textContent = 'pass' + 'ed', 30)">probe</button>`;
/** Stock's client would meet these too. */
const FATAL_CODES = /^(LIBRARIES|DISK|REMOTE)_/;

async function tryOurDaemon(requester: Requester, session: Session, launch: Launch): Promise<void> {
  const send = async (verb: string, arg: string): Promise<string> => {
    const plain = { flags: {}, stockFlags: {}, session: NAME, namesSession: true };
    const request: Request = { ...plain, verb, args: [arg], format: 'text' };
    const answer = await ask(requester, session, {
      op: 'request',
      argv: [JSON.stringify(request)],
    });
    return answer === 'not taken' ? answer : answer.stdout;
  };
  try {
    await startDaemon(requester, session, launch);
    await send('goto', PAGE);
    const result = await send('click', 'role=button');
    if (!result.includes('button "passed"'))
      throw new Error(`a test click gave: ${result.replace(/\s+/g, ' ').slice(0, 200)}`);
  } finally {
    await stopBrowser(requester, session, 'discard');
  }
}

/** Launches a browser for real. Resolves to why our daemon does not work, if it does not; rejects when nothing does. */
export async function probe(given: Deployment): Promise<string | undefined> {
  const conversation = `${NAME}${randomBytes(4).toString('hex')}`;
  const unlimited = {
    policy: NO_POLICY,
    secrets: [],
    recordVideo: false,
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
  const launch = {
    ...describeLaunch(deployment, { name: NAME, mode: 'open', stockFlags: {} }),
    env: {},
  };
  try {
    writePrivateJson(settingsFile, deployment);
    await tryOurDaemon(requester, session, launch);
    return undefined;
  } catch (error) {
    if (error instanceof Failure && FATAL_CODES.test(error.code)) throw error;
    await startWithStock(requester, session, launch);
    await stopBrowser(requester, session, 'discard');
    return error instanceof Failure ? error.reason(maskOf(given.settings)) : messageOf(error);
  } finally {
    const output = new Layout(given.workspace).output(conversation);
    remove(session.recordFile, dirname(session.directory), output);
  }
}
