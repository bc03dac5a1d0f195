import { resolve } from 'node:path';
import { Failure } from '../../../shared/text/errors';
import { Layout } from '../../../shared/protocol/layout';
import { print } from '../../../shared/text/print';
import { isGuarded } from '../../../shared/protocol/settings';
import { own, text } from '../../../shared/text/text';
import { withLoginFile } from '../../command/files';
import { openSummary } from '../../command/open-summary';
import { notice, type Outcome, STILL_LOADING } from '../../command/outcome';
import { flagWords } from '../../command/request';
import { resolveUrl } from '../../command/urls';
import { untilCancelled } from '../../session/cancel';
import { markOpen, takeLostLogin } from '../../session/open-marks';
import { prune } from '../../session/prune';
import { type Launch, type Running, Session } from '../../session/session';
import { StockClient } from './client';
import { remove, writeAtomic, writePrivateJson } from '../../system/files';
import { identifyProcess } from '../../system/processes';
import type { ProgramResult } from '../../system/run';
import { TIMED_OUT } from '../../system/waiting';
import { makeRoom, withBrowserLock } from '../capacity';
import type { BrowserRunner, Invocation, Requester } from '../browser-runner';
import { killBrowser } from '../end-browser';
import { notOpenError } from '../not-open';

const COMMAND_TIMEOUT_MS = 120_000;

function needsDaemon(
  { deployment: { install } }: Invocation,
  what: string,
  remedy?: string,
): Failure {
  return new Failure(
    'FAST_PATH_REQUIRED',
    text`${own(what)} needs our daemon extension, and @playwright/cli ${install.cliVersion} does not support it (${install.fallbackReason ?? ''}).`,
    remedy === undefined ? undefined : own(remedy),
  );
}

/** If the probe's failure may be temporary, also removes the stamp so that set-up probes again. */
function policyRefusal(invocation: Invocation): Failure {
  const { workspace, install } = invocation.deployment;
  const what = "The admin's policy";
  if (!install.fallbackMayPass) return needsDaemon(invocation, what);
  remove(new Layout(workspace).stamp);
  return needsDaemon(invocation, what, 'Run the command again: set-up will try once more.');
}

/** The first verb, target form or flag in the command that stock does not support. */
function unsupportedPart({ verb, syntax, request }: Invocation): string | undefined {
  if (verb.help) return verb.name;
  const startsWithTarget = /target$/i.test(syntax.args[0] ?? '');
  if (startsWithTarget && /^(role=\w+ )?name~?=/.test(request.args[0] ?? '')) return 'A role query';
  const flag = Object.keys(request.flags).find((name) => !syntax.flags[name].forLaunch);
  return flag && `--${flag}`;
}

/** Throws when the settings or the command need our daemon. */
function clientFor(invocation: Invocation): StockClient {
  const { deployment, session } = invocation;
  if (isGuarded(deployment.settings)) throw policyRefusal(invocation);
  if (deployment.settings.contextOptions?.clientCertificates?.length)
    throw needsDaemon(invocation, 'A client certificate');
  const unsupported = unsupportedPart(invocation);
  if (!unsupported) return new StockClient(deployment, session);
  throw needsDaemon(
    invocation,
    unsupported,
    'Use the stock commands, such as snapshot and click <ref>, or ask an admin to set `cliVersion` to 0.1.22.',
  );
}

function formatFlags({ syntax, request: { format } }: Invocation): string[] {
  if (format === 'json') return ['--json'];
  return (format === 'raw' || format === 'file') && !syntax.raw ? ['--raw'] : [];
}

/** Stock's client runs in another directory, so file paths are made absolute. */
function argvFor(invocation: Invocation): string[] {
  const { verb, deployment, caller } = invocation;
  const request = withLoginFile(invocation, deployment, caller.conversation, process.cwd());
  const flags = { ...request.stockFlags };
  const uploads = Object.keys(flags).filter((name) => verb.flagCapabilities?.[name] === 'upload');
  for (const name of ['filename', ...uploads]) {
    if (flags[name]) flags[name] = [flags[name]].flat().map((path) => resolve(String(path)));
  }
  const args = request.args.map((arg) => {
    if (verb.argsAre === 'files') return resolve(arg);
    return verb.argsAre === 'url' ? resolveUrl(arg, deployment.settings.baseUrl) : arg;
  });
  const separator = args.some((arg) => arg.startsWith('-')) ? ['--'] : [];
  return [verb.name, ...flagWords(flags), ...formatFlags(invocation), ...separator, ...args];
}

async function send(invocation: Invocation): Promise<Outcome> {
  const { deployment, caller, session, request } = invocation;
  const client = clientFor(invocation);
  if (!session.running) throw notOpenError(invocation);
  const result = await untilCancelled(deployment, caller, async (signal) => {
    // Stock's daemon keeps running a command after its client exits, so kill it.
    signal.addEventListener('abort', () => void killBrowser(session));
    return client.run(argvFor(invocation), COMMAND_TIMEOUT_MS);
  });
  if (result.exitCode !== TIMED_OUT) return client.outcomeOf(result, request.session);
  throw new Failure(
    'DEADLINE',
    text`The command took longer than ${COMMAND_TIMEOUT_MS / 1000} s.`,
    text`Run \`playwright-cli kill-all\`, then \`open\` again.`,
  );
}

/** Opens a blank browser, or attaches to one, through stock's client. */
function startWithStock(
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

export const stockRunner: BrowserRunner = {
  wakesBrowsers: false,
  hasLiveView: false,
  start: startWithStock,
  startSpare: async () => undefined,
  send,
  /** `send` refuses `reset`, like every verb that we add. */
  restart: send,

  async open(invocation, launch) {
    const { deployment, session, request, caller } = invocation;
    const client = clientFor(invocation);
    const newLaunch = launch ?? (session.running ? undefined : session.launch);
    const hasLostLogin = takeLostLogin(deployment, session);
    if (newLaunch) await startWithStock(invocation, session, newLaunch);
    markOpen(deployment, session);

    const url = resolveUrl(request.args[0] ?? 'about:blank', deployment.settings.baseUrl);
    const timeoutMs = Math.max(caller.openSec - 1.5 - process.uptime(), 1) * 1000;
    const result = await client.visit(url, formatFlags(invocation), timeoutMs);
    const hasTimedOut = result.exitCode === TIMED_OUT;
    const outcome = hasTimedOut ? notice(STILL_LOADING) : client.outcomeOf(result, request.session);
    if (request.format === 'json') return outcome;
    const started = hasLostLogin ? 'started after a loss' : 'started';
    const browserWas = newLaunch ? started : 'reused';
    return {
      ...outcome,
      summary: openSummary({ ...request, browserWas }, session.record?.pid ?? 0),
    };
  },

  async attach(invocation, launch) {
    const client = clientFor(invocation);
    const { result } = await startWithStock(invocation, invocation.session, launch);
    return client.outcomeOf(result, invocation.request.session);
  },

  async closeOwnTabs({ request }) {
    return print(text`Browser '${request.session}' stays open: other agents use it.`);
  },
};
