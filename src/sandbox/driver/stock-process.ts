import { prune } from '../session/prune';
import type { Launch, Running, Session } from '../session/session';
import { StockClient } from '../stock/client';
import { writeAtomic, writePrivateJson } from '../system/files';
import { identifyProcess } from '../system/processes';
import type { ProgramResult } from '../system/run';
import { makeRoom, withBrowserLock } from './capacity';
import type { Requester } from './driver';

/** Opens a blank browser, or attaches to one, through stock's client. */
export function startWithStock(
  requester: Requester,
  session: Session,
  launch: Launch,
): Promise<{ pid: number; result: ProgramResult }> {
  const { deployment, caller } = requester;
  prune(deployment);
  session.create();
  return withBrowserLock(requester, async () => {
    if (!session.running) await makeRoom(requester);
    const started = await new StockClient(deployment, session).start(launch);
    const { directory } = session;
    const record: Running = {
      ...identifyProcess(started.pid),
      directory,
      call: caller.call,
      stock: true,
    };
    writePrivateJson(session.file('launch.json'), launch);
    writeAtomic(session.recordFile, JSON.stringify(record));
    return started;
  });
}
