import { Failure } from '../../contract/errors';
import { Layout } from '../../contract/layout';
import { Session, type Running } from '../session/session';
import { entriesOf, readJson } from '../system/files';
import { isAlive } from '../system/processes';
import { until } from '../system/waiting';
import { ask } from './daemon-client';
import { requestFor, type Origin } from './invocation';

async function idleMs(origin: Origin, record: Running): Promise<number> {
  const output = await ask(new Session(record.directory), requestFor(origin, 'idle'), 2_000).catch(
    () => undefined,
  );
  return output ? Number(output.stdout) : -1;
}

/** Hibernates the longest idle browsers until one more fits. The caller holds the sandbox's browser lock. */
export async function makeRoom(origin: Origin): Promise<void> {
  const { workspace, settings } = origin.deployment;
  const records = entriesOf(`${new Layout(workspace).root}/running`).flatMap(
    (file) => readJson<Running>(file) ?? [],
  );
  const hasRoom = (): boolean => records.filter(isAlive).length < settings.maxBrowsers;
  if (hasRoom()) return;

  const timed = await Promise.all(
    records.filter(isAlive).map(async (record) => ({ record, idle: await idleMs(origin, record) })),
  );
  for (const { record } of timed.filter(({ idle }) => idle >= 0).sort((a, b) => b.idle - a.idle)) {
    const output = await ask(new Session(record.directory), requestFor(origin, 'hibernate')).catch(
      () => undefined,
    );
    if (output?.exitCode !== 1) await until(() => !isAlive(record), 10_000);
    if (hasRoom()) return;
  }
  if (!hasRoom())
    throw new Failure(
      'TOO_MANY_BROWSERS',
      `This sandbox may run ${settings.maxBrowsers} browser(s) at once (maxBrowsers), and all are busy.`,
    );
}
