/** Ends browsers. The method depends on the runner that started one, not on the current runner. */
import { forgetBrowser } from '../session/open-marks';
import { type Running, Session } from '../session/session';
import { deadlineMs } from '../system/deadlines';
import { remove } from '../system/files';
import { childrenOf, isAlive, signalGroup, signalProcess } from '../system/processes';
import { TIMED_OUT, until } from '../system/waiting';
import { askIfAlive } from './daemon-client';
import type { Requester } from './browser-runner';
import { StockClient } from './stock-client/client';

/** Long enough to finish a video. */
const DISCARD_TIMEOUT_MS = 10_000;
const SAVE_TIMEOUT_MS = 5_000;

async function endsWithin(timeoutMs: number, record: Running): Promise<boolean> {
  return (await until(() => !isAlive(record), { timeoutMs, intervalMs: 5 })) !== TIMED_OUT;
}

/**
 * Kills this session's processes and no others. Resolves to the daemon's pid, if it was running.
 */
export async function killBrowser(session: Session): Promise<number | undefined> {
  const record = session.running;
  if (!record) return undefined;
  // For our daemon, the recorded pid is that of witness.sh. Leave it running, so that it cleans up.
  const [daemon] = record.stock ? [record.pid] : childrenOf(record.pid);
  if (daemon) {
    for (const browser of childrenOf(daemon)) signalGroup(browser, 'SIGKILL');
    signalProcess(daemon, 'SIGKILL');
    if (await endsWithin(3_000, record)) return daemon;
  }
  signalGroup(record.pid, 'SIGKILL');
  await endsWithin(2_000, record);
  return daemon ?? record.pid;
}

/** Asks the browser to exit, then kills what is left. Resolves to the text of its video links. */
export async function stopBrowser(
  requester: Requester,
  session: Session,
  login: 'save' | 'discard',
): Promise<string> {
  const record = session.running;
  if (!record) return '';
  let videoLinks = '';
  if (record.stock) {
    await new StockClient(requester.deployment, session).stop(login);
  } else {
    const silenceMs = login === 'save' ? SAVE_TIMEOUT_MS : DISCARD_TIMEOUT_MS;
    const answer = await askIfAlive(requester, session, { op: 'stop', argv: [login], silenceMs });
    if (answer !== 'silent') {
      videoLinks = answer.stdout;
      await endsWithin(silenceMs, record);
    }
  }
  await killBrowser(session);
  return videoLinks;
}

/** Stops the browser, and forgets its login. */
export async function closeBrowser(requester: Requester, session: Session): Promise<string> {
  const videoLinks = await stopBrowser(requester, session, 'discard');
  forgetBrowser(requester.deployment, session);
  return videoLinks;
}

/**
 * Asks an idle daemon to save its state and exit. False when it is busy or does not exit in time.
 */
export async function hibernate(requester: Requester, record: Running): Promise<boolean> {
  const answer = await askIfAlive(requester, new Session(record.directory), { op: 'hibernate' });
  if (answer !== 'silent' && answer.exitCode !== 0) return false;
  return (await until(() => !isAlive(record), { timeoutMs: 10_000 })) !== TIMED_OUT;
}

/** Stops the browser and saves its login, after giving a running command time to finish. */
export async function retireBrowser(requester: Requester, session: Session): Promise<void> {
  const record = session.running;
  if (!record) return;
  const hasEnded = async (): Promise<boolean> => !isAlive(record) || hibernate(requester, record);
  if (!record.stock) await until(hasEnded, { timeoutMs: deadlineMs('SILENCE'), intervalMs: 200 });
  await stopBrowser(requester, session, 'save');
  remove(session.recordFile);
}

export async function endSpare(session: Session): Promise<void> {
  if (!session.isSpare) return;
  await killBrowser(session);
  session.forget();
}
