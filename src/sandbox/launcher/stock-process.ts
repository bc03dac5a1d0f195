import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { Layout } from '../../contract/layout';
import { stockClient } from '../session/cli-files';
import { prune } from '../session/prune';
import type { Launch, Running, Session } from '../session/session';
import { writeAtomic, writePrivateJson } from '../system/files';
import { withLock } from '../system/lock';
import { identifyProcess } from '../system/processes';
import { run, type Ran } from '../system/run';
import { makeRoom } from './capacity';
import { killDaemon } from './daemon-process';
import type { Origin } from './invocation';
import { launchFailure } from './launch-failure';
import { launchOptions } from './launch-options';

/** Stock finds a session by the nearest `.playwright` folder, so it always runs in the session's own. */
export function runStock(
  { deployment }: Origin,
  session: Session,
  argv: string[],
  timeoutMs: number,
  env: NodeJS.ProcessEnv = {},
): Promise<Ran> {
  const cwd = session.file('stock');
  mkdirSync(join(cwd, '.playwright'), { recursive: true });
  const place = {
    NO_UPDATE_NOTIFIER: '1',
    PWTEST_DAEMON_SESSION_DIR: cwd,
    PLAYWRIGHT_DAEMON_SESSION_DIR: cwd,
  };
  return run(
    process.execPath,
    [stockClient(deployment.install.cliDir), `-s=${session.id}`, ...argv],
    {
      cwd,
      timeoutMs,
      env: { ...env, ...place },
    },
  );
}

/** Opens a blank browser through the stock client. */
export async function startStock(
  origin: Origin,
  session: Session,
  launch: Launch,
  args: string[] = [],
): Promise<Ran> {
  const { deployment, caller } = origin;
  const layout = new Layout(deployment.workspace);
  prune(layout);
  session.create();
  return withLock(`${layout.root}/locks/browsers`, async () => {
    if (!session.running) await makeRoom(origin);
    const { flags, env } = launchOptions(deployment, session, launch, session.file('stock'));
    const idle = { PLAYWRIGHT_MCP_IDLE_TIMEOUT: String(deployment.settings.idleTimeoutSec * 1000) };
    const ran = await runStock(
      origin,
      session,
      [launch.mode, ...args, ...flags, ...(launch.mode === 'attach' ? ['--json'] : [])],
      60_000,
      { ...env, ...idle },
    );
    const pid = Number(/(?:with pid|"pid":) (\d+)/.exec(ran.output)?.[1]);
    if (ran.exitCode !== 0 || !pid) throw launchFailure(ran.output, deployment.settings, launch);
    writePrivateJson(session.file('launch.json'), launch);
    writeAtomic(
      session.recordFile,
      JSON.stringify({
        ...identifyProcess(pid),
        directory: session.directory,
        call: caller.call,
        stock: true,
      } satisfies Running),
    );
    return ran;
  });
}

export async function closeStock(origin: Origin, session: Session): Promise<string> {
  await runStock(origin, session, ['close'], 20_000);
  await killDaemon(session);
  return '';
}
