import { spawn } from 'node:child_process';
import { closeSync, existsSync, mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { Failure } from '../../contract/errors';
import { Layout } from '../../contract/layout';
import type { Launch, Running, Session } from '../session/session';
import { readJson, readText, remove, writeAtomic, writePrivateJson } from '../system/files';
import { withLock } from '../system/lock';
import { childrenOf, identifyProcess, isAlive, signal } from '../system/processes';
import { makeScratch } from '../system/scratch';
import { until } from '../system/waiting';
import { makeRoom } from './capacity';
import { ask } from './daemon-client';
import { requestFor, type Origin } from './invocation';
import { launchFailure } from './launch-failure';
import { launchOptions } from './launch-options';

const START_TIMEOUT_MS = 60_000;

function spawnDaemon(
  { deployment, settingsFile, caller }: Origin,
  session: Session,
  launch: Launch,
): void {
  session.create();
  mkdirSync(new Layout(deployment.workspace).output(session.conversation), { recursive: true });
  const scratch = makeScratch();
  try {
    const { flags, env } = launchOptions(deployment, session, launch, scratch);
    remove(session.file('endpoint'), session.file('ended'), session.file('revisited'));
    writePrivateJson(session.file('launch.json'), launch);
    // With a registry of its own, no other conversation can `attach` to this browser.
    const registry =
      launch.mode === 'open' ? { PWTEST_SERVER_REGISTRY: join(scratch, 'registry') } : {};
    const daemon = [
      process.execPath,
      join(deployment.runtimeDir, 'daemon.cjs'),
      settingsFile,
      session.directory,
      ...flags,
    ];
    const log = openSync(session.file('daemon.log'), 'w', 0o600);
    const child = spawn(
      '/bin/sh',
      [join(deployment.runtimeDir, 'witness.sh'), session.file('ended'), scratch, ...daemon],
      {
        cwd: existsSync(launch.cwd) ? launch.cwd : deployment.workspace,
        env: {
          ...env,
          ...registry,
          TMPDIR: scratch,
          PWTEST_SOCKETS_DIR: scratch,
          PWTEST_DAEMON_SESSION_DIR: scratch,
        },
        detached: true,
        stdio: ['ignore', log, log],
      },
    );
    closeSync(log);
    child.unref();
    const record: Running = {
      ...identifyProcess(child.pid as number),
      directory: session.directory,
      call: caller.call,
    };
    writeAtomic(session.recordFile, JSON.stringify(record));
  } catch (error) {
    remove(scratch);
    throw error;
  }
}

/** Starts the session's daemon unless it runs already, and waits until it listens. True when this call started it. */
export async function startDaemon(
  origin: Origin,
  session: Session,
  launch: Launch,
): Promise<boolean> {
  const { workspace, settings } = origin.deployment;
  const started = await withLock(`${new Layout(workspace).root}/locks/browsers`, async () => {
    if (session.running) return false;
    await makeRoom(origin);
    spawnDaemon(origin, session, launch);
    return true;
  });
  const state = await until(
    () => (!session.running ? 'ended' : existsSync(session.file('endpoint')) && 'ready'),
    START_TIMEOUT_MS,
    5,
  );
  if (state === 'ready' || (state === 'ended' && !started)) return started;
  await killDaemon(session);
  remove(session.recordFile);
  if (!state)
    throw new Failure(
      'LAUNCH_FAILED',
      `The browser did not start within ${START_TIMEOUT_MS / 1000} s.`,
    );
  throw launchFailure(readText(session.file('daemon.log')) ?? '', settings, launch);
}

/** Ends this session's processes and no others. Resolves to the daemon's id, if it was running. */
export async function killDaemon(session: Session): Promise<number | undefined> {
  const record = session.running;
  if (!record) return undefined;
  // The record names the witness, which is left to clean up. A browser leads a process group of its own.
  const [daemon] = record.stock ? [record.pid] : childrenOf(record.pid);
  for (const browser of daemon ? childrenOf(daemon) : []) signal(-browser, 'SIGKILL');
  if (daemon) signal(daemon, 'SIGKILL');
  if (!daemon || !(await until(() => !isAlive(record), 3_000))) signal(-record.pid, 'SIGKILL');
  await until(() => !isAlive(record), 2_000);
  return daemon ?? record.pid;
}

/** Asks the daemon to end, and makes sure that it has. Resolves to its last words, such as the paths of videos. */
export async function stopDaemon(
  origin: Origin,
  session: Session,
  keep: 'save' | 'discard',
  patienceMs: number,
): Promise<string> {
  const record = session.running;
  if (!record) return '';
  const output = await ask(session, requestFor(origin, 'stop', [keep]), patienceMs).catch(
    () => undefined,
  );
  if (output) await until(() => !isAlive(record), patienceMs, 5);
  await killDaemon(session);
  return output?.stdout ?? '';
}

/** Throws once when a browser vanished together with every other process right after the call that started it. */
export function checkPersistence({ caller }: Origin, session: Session): void {
  const record = readJson<Running>(session.recordFile);
  if (!record || record.stock || isAlive(record) || record.call === caller.call) return;
  if (existsSync(session.file('ended')) || existsSync(session.file('revisited'))) return;
  remove(session.recordFile);
  throw new Failure(
    'SANDBOX_NOT_PERSISTENT',
    'Every process of the previous call is gone, so the browser did not last until this one.',
  );
}
