import { Failure } from '../../contract/errors';
import { categoryOf } from '../../contract/verbs';
import { notice, STILL_LOADING } from '../command/notice';
import { within } from '../system/waiting';
import { runBrowserVerb } from '../verbs';
import type { Call } from './call';
import { runStep } from './internals/step';
import { runOnTab, type Result } from './run-on-tab';
import type { Tab } from './tab';

const DEADLINES_SEC: Record<string, number> = {
  eval: 30,
  'run-code': 300,
  resume: 300,
  'step-over': 300,
  'pause-at': 300,
};
const DEFAULT_DEADLINE_SEC = 90;

async function withDeadline(
  call: Call,
  tab: Tab | undefined,
  openSec: number | undefined,
  work: (call: Call) => Promise<Result>,
): Promise<Result> {
  const { browser, command } = call;

  const seconds =
    openSec ??
    (DEADLINES_SEC[command.verb.name] ?? DEFAULT_DEADLINE_SEC) +
      Number(command.own.timeout ?? 0) / 1000;
  const scripted = /^(eval|run-code)$/.test(command.verb.name) ? tab : undefined;
  if (scripted) await within(1_000, scripted.devtools());
  call.signal.throwIfAborted();
  const late = new AbortController();
  const signal = AbortSignal.any([call.signal, late.signal]);
  const gone = new Promise<undefined>((resolve) =>
    call.signal.addEventListener('abort', () => resolve(undefined), { once: true }),
  );
  const result = await within(
    seconds * 1000,
    Promise.race([browser.stock.stoppable(signal, () => work({ ...call, signal })), gone]),
  );
  if (result && !call.signal.aborted) return result;

  late.abort();
  const answers = (): Promise<unknown> | undefined =>
    tab &&
    within(
      500,
      tab.watch.ask('ping').catch(() => true),
    );
  if (scripted && !(await answers())) await scripted.interrupt('Runtime.terminateExecution');
  if (openSec === undefined)
    throw new Failure(
      'DEADLINE',
      `\`${command.verb.name}\` did not finish within ${Math.round(seconds)} s, and was stopped.`,
    );
  return { text: notice(command, STILL_LOADING), isError: false };
}

/** A paused test that is let run to its end closes its browser, which is no failure. */
function orTestEnd({ browser, command }: Call, running: Promise<Result>): Promise<Result> {
  if (categoryOf(command.verb.name)?.capability !== 'attach') return running;
  const text =
    'The test has ended, and this session with it. Its verdict is in the output of the test run.';
  const result = { text: notice(command, text), isError: false };
  const ended = new Promise<Result>((resolve) =>
    browser.stock.context.once('close', () => resolve(result)),
  );
  return Promise.race([
    ended,
    running.then(async (own) => (own.isError && (await within(1_000, ended))) || own),
  ]);
}

/** Runs a command in its tab's queue and under its deadline. `openSec` is the time that an `open` has left. */
export function dispatch(call: Call, tab: Tab | undefined, openSec?: number): Promise<Result> {
  const { browser, command, cwd } = call;
  if (tab)
    return tab.enqueue(() =>
      withDeadline(call, tab, openSec, (bounded) => orTestEnd(call, runOnTab(bounded, tab))),
    );
  return withDeadline(call, tab, openSec, (bounded) =>
    runStep(
      browser.stock,
      { page: undefined, cwd, raw: command.raw, json: command.json, signal: bounded.signal },
      (step) => runBrowserVerb({ ...bounded, step }),
    ),
  );
}
