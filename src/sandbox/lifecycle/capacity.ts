import { Failure } from '../../shared/text/errors';
import { text } from '../../shared/text/text';
import { type Deployment, stateOf } from '../session/deployment';
import { type Running, Session } from '../session/session';
import { entriesOf, readJson } from '../system/files';
import { withLock } from '../system/lock';
import { isAlive } from '../system/processes';
import { askIfAlive } from './daemon-client';
import type { Requester } from './browser-runner';
import { endSpare, hibernate } from './end-browser';

const BUSY = -1;

async function idleMsOf(requester: Requester, record: Running): Promise<number> {
  const session = new Session(record.directory);
  const answer = await askIfAlive(requester, session, { op: 'idle', silenceMs: 2_000 });
  return answer === 'silent' ? BUSY : Number(answer.stdout);
}

/** Serialises counting and starting browsers across the sandbox. */
export function withBrowserLock<T>({ deployment }: Requester, work: () => Promise<T>): Promise<T> {
  return withLock(`${deployment.stateDir}/locks/browsers`, work);
}

export function runningBrowsers(deployment: Deployment): Running[] {
  const recordFiles = entriesOf(stateOf(deployment).running);
  return recordFiles.flatMap((file) => readJson<Running>(file) ?? []).filter(isAlive);
}

/**
 * Frees a slot under `maxBrowsers`: ends spare browsers first, then hibernates those idle the
 * longest. The caller must have the browser lock.
 */
export async function makeRoom(requester: Requester): Promise<void> {
  const { settings } = requester.deployment;
  const records = runningBrowsers(requester.deployment);
  const hasRoom = (): boolean => records.filter(isAlive).length < settings.maxBrowsers;
  for (const { directory } of records) {
    if (!hasRoom()) await endSpare(new Session(directory));
  }
  if (hasRoom()) return;

  const withIdleTimes = await Promise.all(
    records.map(async (record) => ({ record, idleMs: await idleMsOf(requester, record) })),
  );
  const idle = withIdleTimes
    .filter(({ idleMs }) => idleMs !== BUSY)
    .sort((a, b) => b.idleMs - a.idleMs);
  for (const { record } of idle) {
    if (!hasRoom()) await hibernate(requester, record);
  }
  if (hasRoom()) return;
  throw new Failure(
    'TOO_MANY_BROWSERS',
    text`This sandbox may run ${settings.maxBrowsers} browser(s) at once (maxBrowsers), and all are busy.`,
  );
}
