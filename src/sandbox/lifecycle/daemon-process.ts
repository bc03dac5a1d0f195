import { spawn } from 'node:child_process';
import { closeSync, existsSync, mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { Failure } from '../../shared/text/errors';
import { text } from '../../shared/text/text';
import { outputDirOf, type Deployment } from '../session/deployment';
import type { Launch, Running, Session } from '../session/session';
import { isSameLaunch } from '../stock/launch/describe-launch';
import { launchFailure } from '../stock/launch/launch-failure';
import { launchOptions, privateEnvironment } from '../stock/launch/launch-options';
import { readText, remove, writeAtomic, writePrivateJson } from '../system/files';
import { identifyProcess, isAlive } from '../system/processes';
import { makeScratch } from '../system/scratch';
import { TIMED_OUT, until } from '../system/waiting';
import { makeRoom, withBrowserLock } from './capacity';
import type { Requester } from './browser-runner';
import { endSpare, killBrowser } from './end-browser';

/** Long enough for a daemon to save or restore the largest login. */
const START_TIMEOUT_MS = 90_000;

/** There is one daemon per browser, so keep its heap small and give it one worker thread. */
const NODE_FLAGS = ['--v8-pool-size=1', '--max-semi-space-size=4', '--heap-growing-percent=40'];

export function spawnDaemon(
  requester: Requester,
  session: Session,
  launch: Launch,
  launchFile: 'launch.json' | 'spare.json' = 'launch.json',
): void {
  const { deployment, settingsFile, caller } = requester;
  const { workspace, runtimeDir } = deployment;
  session.create();
  mkdirSync(outputDirOf(deployment, session.conversation), { recursive: true });
  const scratch = makeScratch(workspace);
  try {
    const { flags, env } = launchOptions(deployment, session, launch, scratch);
    remove(session.file('endpoint'), session.file('ended'), session.file('revisited'));
    writePrivateJson(session.file(launchFile), launch);
    const witness = [join(runtimeDir, 'witness.sh'), session.file('ended'), scratch];
    const daemon = [join(runtimeDir, 'daemon.cjs'), settingsFile, session.directory, ...flags];
    const log = openSync(session.file('daemon.log'), 'w', 0o600);
    const child = spawn('/bin/sh', [...witness, process.execPath, ...NODE_FLAGS, ...daemon], {
      cwd: existsSync(launch.cwd) ? launch.cwd : workspace,
      env: { ...env, ...privateEnvironment(launch, scratch) },
      detached: true,
      stdio: ['ignore', log, log],
    });
    closeSync(log);
    child.unref();
    const processId = identifyProcess(child.pid as number);
    const record: Running = { ...processId, directory: session.directory, call: caller.call };
    writeAtomic(session.recordFile, JSON.stringify(record));
  } catch (error) {
    remove(scratch);
    throw error;
  }
}

/**
 * Uses the session's spare browser if it matches `launch`, and ends it otherwise. True when used.
 */
async function adoptSpare(
  session: Session,
  launch: Launch,
  { daemonId }: Deployment,
): Promise<boolean> {
  const { spareLaunch, running } = session;
  const isSameDaemon = (session.endpoint?.daemonId ?? daemonId) === daemonId;
  if (!running || !spareLaunch || !isSameDaemon || !isSameLaunch(spareLaunch, launch)) {
    await endSpare(session);
    return false;
  }
  writePrivateJson(session.file('launch.json'), launch);
  remove(session.file('spare.json'));
  return true;
}

/**
 * Starts the session's daemon unless it is running, and waits until it listens. True when this call
 * started it.
 */
export async function startDaemon(
  requester: Requester,
  session: Session,
  launch: Launch,
): Promise<boolean> {
  const startedHere = await withBrowserLock(requester, async () => {
    if (session.isSpare && (await adoptSpare(session, launch, requester.deployment))) return true;
    if (session.running) return false;
    await makeRoom(requester);
    spawnDaemon(requester, session, launch);
    return true;
  });
  const isListeningOrEnded = (): boolean => !session.running || session.endpoint !== undefined;
  const waited = await until(isListeningOrEnded, { timeoutMs: START_TIMEOUT_MS, intervalMs: 5 });
  // A daemon that we did not start may simply have been exiting, which is not a launch failure.
  if (waited !== TIMED_OUT && (session.running || !startedHere)) return startedHere;

  await killBrowser(session);
  remove(session.recordFile);
  if (waited === TIMED_OUT)
    throw new Failure(
      'LAUNCH_FAILED',
      text`The browser did not start within ${START_TIMEOUT_MS / 1000} s.`,
    );
  const log = readText(session.file('daemon.log')) ?? '';
  throw launchFailure(log, requester.deployment.settings, launch);
}

/**
 * Detects a sandbox that kills every process after each call: the daemon is gone, witness.sh
 * recorded no exit (`ended`), and no second call was ever served (`revisited`). Throws only once.
 */
export function checkPersistence({ caller }: Requester, session: Session): void {
  const { record } = session;
  if (!record || record.stock || isAlive(record) || record.call === caller.call) return;
  if (existsSync(session.file('ended')) || existsSync(session.file('revisited'))) return;
  remove(session.recordFile);
  throw new Failure(
    'SANDBOX_NOT_PERSISTENT',
    text`Every process of the previous call is gone, so the browser did not last until this one.`,
  );
}
