import { existsSync, renameSync } from 'node:fs';
import { MAIN_AGENT } from '../../shared/protocol/caller';
import { Layout } from '../../shared/protocol/layout';
import { AgentError, Failure } from '../../shared/text/errors';
import { text } from '../../shared/text/text';
import { cliFor } from '../command/errors';
import type { CommandRequest } from '../command/request';
import { forgetBrowser, markOpen, takeLostLogin } from '../session/open-marks';
import type { Launch } from '../session/session';
import type { Output } from '../session/wire';
import { isSameLaunch } from '../stock/launch/describe-launch';
import { SandboxFailure } from '../stock/launch/launch-failure';
import { deadlineMs } from '../system/deadlines';
import { remove, writePrivateJson } from '../system/files';
import { TIMED_OUT, until, within } from '../system/waiting';
import { ask, askIfAlive, browserWedged } from './daemon-client';
import { checkPersistence, startDaemon } from './daemon-process';
import type { BrowserRunner, Invocation, Relayed } from './browser-runner';
import { closeBrowser, hibernate, killBrowser, stopBrowser } from './end-browser';
import { notOpenError } from './not-open';
import { startSpare } from './spare';

/** How long to retry a daemon that declines requests because it is exiting. */
const EXIT_TIMEOUT_MS = 30_000;

/**
 * Starts the daemon. A container that was reset but kept its volume may now lack libraries, or
 * forbid Chromium's sandbox. Removing the stamp then makes the next call run set-up again.
 */
async function start(invocation: Invocation, launch: Launch): Promise<boolean> {
  try {
    return await startDaemon(invocation, invocation.session, launch);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    if (error.code !== 'LIBRARIES_MISSING' && !(error instanceof SandboxFailure)) throw error;
    remove(new Layout(invocation.deployment.workspace).stamp);
    const remedy = text`Run the command again: set-up will try to mend that.`;
    throw new Failure(error.code, error.cause, remedy);
  }
}

/**
 * Hibernates a daemon that has outdated code or options, so that it restarts with the current ones.
 */
async function hibernateOutdatedDaemon(invocation: Invocation): Promise<void> {
  const { session, deployment } = invocation;
  const { running, endpoint } = session;
  if (!running || !endpoint || endpoint.daemonId === deployment.daemonId) return;
  const polling = { timeoutMs: deadlineMs('SILENCE'), intervalMs: 200 };
  if ((await until(() => hibernate(invocation, running), polling)) === TIMED_OUT) {
    throw new AgentError(
      text`The plugin was upgraded or reconfigured, and the browser is still busy with an earlier command. This one did not run.`,
      text`Run it again in a moment, or run \`playwright-cli reset\`.`,
    );
  }
  session.noteWhyItEnded('upgraded');
}

/** Closes a browser that stock's client opened under another `cliVersion`: we cannot control it. */
async function closeIfStockStartedIt(invocation: Invocation): Promise<void> {
  if (!invocation.session.running?.stock) return;
  if (invocation.caller.agent !== MAIN_AGENT) {
    throw new AgentError(
      text`Other agents use this browser with another version of the CLI. Open one of your own with -s=<name>.`,
    );
  }
  await closeBrowser(invocation, invocation.session);
}

/** Starts the daemon if it is hibernating or has crashed, and sends it the request once. */
async function trySend(invocation: Invocation): Promise<Output | 'not taken'> {
  const { session, request } = invocation;
  if (session.launch?.mode === 'attach' && !session.running)
    forgetBrowser(invocation.deployment, session);
  const { launch } = session;
  if (!launch) throw notOpenError(invocation);
  checkPersistence(invocation, session);
  await hibernateOutdatedDaemon(invocation);
  await start(invocation, launch);
  return ask(invocation, session, { op: 'request', argv: [JSON.stringify(request)] });
}

async function send(invocation: Invocation): Promise<Relayed> {
  await closeIfStockStartedIt(invocation);
  let relayed: Output | undefined;
  const isTaken = async (): Promise<boolean> => {
    const answer = await trySend(invocation);
    if (answer !== 'not taken') relayed = answer;
    return relayed !== undefined;
  };
  await until(isTaken, { timeoutMs: EXIT_TIMEOUT_MS, intervalMs: 50 });
  if (!relayed) throw browserWedged();
  return { relayed };
}

/**
 * Replaces the session's browser. If the new one fails to start, the old one can still be woken.
 */
async function replace(
  invocation: Invocation,
  launch: Launch,
): Promise<CommandRequest['browserWas']> {
  const { deployment, session } = invocation;
  await closeIfStockStartedIt(invocation);
  const hasLostLogin = takeLostLogin(deployment, session);
  const previous = session.launch;
  if (previous && !isSameLaunch(previous, launch)) await stopBrowser(invocation, session, 'save');
  const loginFiles = [session.file('saved.json'), session.file('indexed-db.json')];
  const backedUp = previous ? loginFiles.filter((file) => existsSync(file)) : [];
  for (const file of backedUp) renameSync(file, `${file}.previous`);
  try {
    const isNew = await start(invocation, launch);
    remove(...backedUp.map((file) => `${file}.previous`));
    markOpen(deployment, session);
    // Another agent's `open` may have started it a moment earlier.
    if (!isNew) return 'reused';
    if (previous) return 'restarted';
    return hasLostLogin ? 'started after a loss' : 'started';
  } catch (error) {
    if (previous) writePrivateJson(session.file('launch.json'), previous);
    else session.forget();
    for (const file of backedUp) renameSync(`${file}.previous`, file);
    throw error;
  }
}

function secondsLeftToOpen({ caller }: Invocation): number {
  return Math.max(0, caller.openSec - process.uptime());
}

async function startAndVisit(invocation: Invocation, launch: Launch | undefined): Promise<Relayed> {
  const browserWas = launch ? await replace(invocation, launch) : 'reused';
  return send({
    ...invocation,
    request: { ...invocation.request, browserWas },
    caller: { ...invocation.caller, openSec: secondsLeftToOpen(invocation) },
  });
}

export const daemonRunner: BrowserRunner = {
  wakesBrowsers: true,
  hasLiveView: true,
  start: startDaemon,
  startSpare,
  send,

  async open(invocation, launch) {
    const timeoutMs = Math.max(secondsLeftToOpen(invocation) * 1000 - 500, 300);
    const answer = await within(timeoutMs, startAndVisit(invocation, launch));
    if (answer !== TIMED_OUT) return answer;
    throw new AgentError(
      text`The browser is still starting. Run the same command again: ${cliFor(invocation.request.session)} open <url>`,
    );
  },

  async attach(invocation, launch) {
    await stopBrowser(invocation, invocation.session, 'save');
    await replace(invocation, launch);
    return send(invocation);
  },

  async restart(invocation) {
    const { session } = invocation;
    const answer = await askIfAlive(invocation, session, { op: 'idle', silenceMs: 1_500 });
    if (answer !== 'silent') await stopBrowser(invocation, session, 'save');
    await killBrowser(session);
    remove(session.recordFile);
    session.noteWhyItEnded('reset');
    return send(invocation);
  },

  /**
   * Wakes a hibernating browser to close the tabs, since they would otherwise be restored later.
   */
  async closeOwnTabs(invocation) {
    const request: CommandRequest = { ...invocation.request, format: 'text' };
    const caller = { ...invocation.caller, audited: false };
    return (await send({ ...invocation, request, caller })).relayed.stdout;
  },
};
