import { randomBytes } from 'node:crypto';
import { dirname, join } from 'node:path';
import { MAIN_AGENT, OPEN_CAP_SEC } from '../../contract/caller';
import { Failure, messageOf } from '../../contract/errors';
import { Layout } from '../../contract/layout';
import { NO_POLICY } from '../../contract/settings';
import { ask } from '../launcher/daemon-client';
import { startDaemon, stopDaemon } from '../launcher/daemon-process';
import { requestFor, type Origin } from '../launcher/invocation';
import { describeLaunch } from '../launcher/launch-options';
import { closeStock, startStock } from '../launcher/stock-process';
import type { Deployment } from '../session/deployment';
import { Session, type Launch } from '../session/session';
import { remove, writePrivateJson } from '../system/files';

/** The label changes only after a timer, so a pass shows that translation, refs, settling and the diff all work. */
const PAGE = `data:text/html,<button onclick="setTimeout(() => this.textContent = 'pass' + 'ed', 30)">probe</button>`;

async function tryFastPath(origin: Origin, session: Session, launch: Launch): Promise<void> {
  try {
    await startDaemon(origin, session, launch);
    await ask(session, requestFor(origin, 'run', ['-s=probe', 'goto', PAGE]));
    const text =
      (await ask(session, requestFor(origin, 'run', ['-s=probe', 'click', 'role=button'])))
        ?.stdout ?? '';
    if (!text.includes('button "passed"'))
      throw new Error(`a test click gave: ${text.replace(/\s+/g, ' ').slice(0, 200)}`);
  } finally {
    await stopDaemon(origin, session, 'discard', 10_000);
  }
}

/** Launches a browser for real. Resolves to why the fast path does not work, if it does not; rejects when nothing does. */
export async function probe(given: Deployment): Promise<string | undefined> {
  const conversation = `probe${randomBytes(4).toString('hex')}`;
  const deployment = {
    ...given,
    settings: {
      ...given.settings,
      policy: NO_POLICY,
      secrets: [],
      recordVideo: false,
      maxBrowsers: Number.MAX_SAFE_INTEGER,
    },
  };
  const session = Session.named(deployment, conversation, 'probe');
  const settingsFile = join(dirname(session.directory), 'settings.json');
  const origin = {
    deployment,
    settingsFile,
    caller: {
      conversation,
      agent: MAIN_AGENT,
      call: 'probe',
      openSec: OPEN_CAP_SEC,
      audited: false,
    },
  };
  const launch = { ...describeLaunch(deployment, 'probe', 'open', {}), env: {} };
  try {
    writePrivateJson(settingsFile, deployment);
    await tryFastPath(origin, session, launch);
    return undefined;
  } catch (error) {
    if (error instanceof Failure && /^(LIBRARIES|DISK|REMOTE)_/.test(error.code)) throw error;
    await startStock(origin, session, launch);
    await closeStock(origin, session);
    return error instanceof Failure ? error.reason : messageOf(error);
  } finally {
    remove(
      session.recordFile,
      dirname(session.directory),
      new Layout(given.workspace).output(conversation),
    );
  }
}
