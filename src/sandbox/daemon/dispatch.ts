import { MAIN_AGENT } from '../../contract/caller';
import { AgentError, Failure } from '../../contract/errors';
import { categoryOf } from '../../contract/verbs';
import { within } from '../session/processes';
import { runBrowserVerb } from '../verbs';
import { destinationFor } from '../verbs/navigate';
import type { Call } from './call';
import { runStep } from './internals/step';
import { runOnTab, type Result } from './run-on-tab';
import type { Tab } from './tab';

const DEADLINES_SEC: Record<string, number> = { eval: 30, 'run-code': 300, resume: 300, 'step-over': 300, 'pause-at': 300 };
const DEFAULT_DEADLINE_SEC = 90;

/** The tab that a command is for, opened now if the command is one that gives the agent a tab. */
export async function chooseTab(call: Call): Promise<Tab | undefined> {
  const {
    browser: { tabs },
    command,
    caller: { agent },
  } = call;
  const { name } = command.verb;
  const kind = categoryOf(name)?.kind ?? 'act';
  if (kind === 'tabs' || name === 'close') return undefined;
  if (kind === 'browser') return tabs.current(agent);
  const named = command.own.tab === undefined ? undefined : tabs.find(String(command.own.tab));
  const opens = name === 'goto' || name === 'tab-new';
  // Resolved first, so that a refused URL leaves no tab behind, and a path is read against the page that the agent is on.
  if (opens && command.args.length) command.args[0] = await destinationFor(call, named ?? tabs.current(agent));
  if (named) return named;

  const id = tabs.currentId(agent);
  const needsOwn =
    name === 'tab-new' ||
    (opens && (tabs.isGuest(agent) || !tabs.current(agent))) ||
    (id === undefined && agent === MAIN_AGENT && !tabs.open.length);
  if (needsOwn) return tabs.create(agent, command.own.label as string | undefined);
  if (id === undefined)
    throw new AgentError('You have no tab yet. Run `playwright-cli goto <url>`, or pick one from `playwright-cli tab-list`.');
  return tabs.find(id);
}

async function withDeadline(
  call: Call,
  tab: Tab | undefined,
  openSec: number | undefined,
  work: (call: Call) => Promise<Result>,
): Promise<Result> {
  const { browser, command } = call;

  const seconds = openSec ?? (DEADLINES_SEC[command.verb.name] ?? DEFAULT_DEADLINE_SEC) + Number(command.own.timeout ?? 0) / 1000;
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
    throw new Failure('DEADLINE', `\`${command.verb.name}\` did not finish within ${Math.round(seconds)} s, and was stopped.`);
  const text = 'The page is still loading; the browser is open. Run `playwright-cli snapshot` in a moment.';
  return { text: command.json ? JSON.stringify({ result: text }) : text, isError: false };
}

/** A paused test that is let run to its end closes its browser, which is no failure. */
function orTestEnd({ browser, command }: Call, running: Promise<Result>): Promise<Result> {
  if (categoryOf(command.verb.name)?.capability !== 'attach') return running;
  const text = 'The test has ended, and this session with it. Its verdict is in the output of the test run.';
  const result = { text: command.json ? JSON.stringify({ result: text }) : text, isError: false };
  const ended = new Promise<Result>((resolve) => browser.stock.context.once('close', () => resolve(result)));
  return Promise.race([ended, running.then(async (own) => (own.isError && (await within(1_000, ended))) || own)]);
}

/** Runs a command in its tab's queue and under its deadline. `openSec` is the time that an `open` has left. */
export function dispatch(call: Call, tab: Tab | undefined, openSec?: number): Promise<Result> {
  const { browser, command, cwd } = call;
  if (tab) return tab.enqueue(() => withDeadline(call, tab, openSec, (bounded) => orTestEnd(call, runOnTab(bounded, tab))));
  return withDeadline(call, tab, openSec, (bounded) =>
    runStep(browser.stock, { page: undefined, cwd, raw: command.raw, json: command.json, signal: bounded.signal }, (step) =>
      runBrowserVerb({ ...bounded, step }),
    ),
  );
}
