import { decodeCaller, MAIN_AGENT } from '../../contract/caller';
import { Failure, messageOf } from '../../contract/errors';
import type { BlockedRequest } from '../../contract/journal';
import { cliRefusal } from '../../contract/refusals';
import { categoryOf } from '../../contract/verbs';
import { admit } from '../session/admit';
import type { Catalog, Verb } from '../session/catalog';
import { parseCommandLine, type Command } from '../session/command-line';
import type { Deployment } from '../session/deployment';
import { errorOutput, journal, plainError } from '../session/outcome';
import { until, within } from '../session/processes';
import { originOf, resolveUrl } from '../session/urls';
import type { Output, Request } from '../session/wire';
import type { Browser, Call } from './call';
import { chooseTab, dispatch } from './dispatch';
import type { Tab } from './tab';

/** Leaves time to print the answer before the host's timeout. */
const OPEN_MARGIN_SEC = 2;
const NEW_TAB_PATIENCE_MS = 20_000;
/** Chromium's own services, which it tries to reach whatever the page is. */
const BROWSER_SERVICES = /(^|\.)(google|googleapis|gstatic|gvt1)\.com$/;

/** The command that this daemon should run; undefined for one that is the launcher's to run or to refuse. */
export function commandFor(
  { op, argv, sessionVariable, caller }: Request,
  browser: Browser,
  catalog: Catalog,
): Command | undefined {
  let command: ReturnType<typeof parseCommandLine>;
  try {
    command = parseCommandLine(argv, catalog, sessionVariable);
  } catch {
    return undefined;
  }
  if (!('verb' in command) || command.session !== browser.name || cliRefusal(argv)) return undefined;
  if (op === 'open') return { ...command, verb: catalog.verb('goto') as Verb, flags: {} };
  const closesOwnTabs = command.verb.name === 'close' && decodeCaller(caller).agent !== MAIN_AGENT;
  return categoryOf(command.verb.name)?.kind === 'launcher' && !closesOwnTabs ? undefined : command;
}

/** What the policy stopped, less what belongs to another tab's next result. */
function takeBlocks({ guard, tabs }: Browser, tab: Tab | undefined): BlockedRequest[] {
  const askedFor = (other: Tab | undefined, host: string): boolean => other?.network.hosts.has(host) ?? false;
  const blocks =
    guard?.takeBlocks(
      ({ host }) => askedFor(tab, host) || !tabs.open.some((other) => other.owner !== tab?.owner && askedFor(other, host)),
    ) ?? [];
  return blocks
    .filter(({ host }) => !BROWSER_SERVICES.test(host) || askedFor(tab, host))
    .map(({ origin, rule }) => ({ origin, rule }));
}

/** Playwright's call log repeats itself for as long as it retried. */
function shorten(error: string): string {
  const [head, log] = error.split(/^(?=Call log:)/m);
  return log
    ? head +
        [...new Set(log.split('\n').map((line) => line.replace(/^\s*(\d+ × |- )/, '  - ')))]
          .filter((line) => !/- (waiting \d+ms|retrying|scrolling|done scrolling)/.test(line))
          .join('\n')
    : error;
}

/** Throws when a command failed because its page or browser died. The error can arrive a moment before that news. */
async function explainLoss({ stock }: Browser, tab: Tab | undefined, error: string): Promise<void> {
  const lost = (): string | undefined => (stock.context.isClosed() ? 'browser' : tab?.state.crashed ? 'page' : undefined);
  const what = await until(lost, /crashed|has been closed/.test(error) ? 300 : 0);
  if (what) throw new Failure('BROWSER_LOST', `The ${what} ended during this command. The command was not repeated.`);
}

function prepareOpen({ browser, command, caller }: Call): void {
  const given = command.own['base-url'];
  if (given !== undefined) browser.keeper.baseUrls.set(caller.agent, resolveUrl(String(given), undefined, undefined));
  // A bare `open` of a live browser must not wipe the page that the agent is on.
  const stays = browser.tabs.current(caller.agent) && !browser.tabs.isGuest(caller.agent);
  if (given !== undefined || !stays) command.args[0] ??= given === undefined ? 'about:blank' : '.';
}

/** Runs one command, and tells the agent and the audit what else happened. It never rejects. */
export async function runCommand(
  browser: Browser,
  request: Request,
  command: Command,
  deployment: Deployment,
  signal: AbortSignal,
  notes: string[],
): Promise<Output> {
  const started = Date.now();
  const caller = decodeCaller(request.caller);
  const call: Call = { browser, command, caller, deployment, cwd: request.cwd, signal, notes };
  const forPeople = !command.raw && !command.json;
  let tab: Tab | undefined;
  let urlBefore: string | undefined;
  let output: Output;
  try {
    admit(command, deployment.settings);
    if (request.op === 'open') prepareOpen(call);
    browser.tabs.adoptStrays(MAIN_AGENT);
    const chosen = await within(NEW_TAB_PATIENCE_MS, Promise.all([chooseTab(call)]));
    if (!chosen) throw new Failure('BROWSER_WEDGED', 'The browser does not open a tab, so the command did not run.');
    [tab] = chosen;
    urlBefore = tab?.url;
    const openSec =
      request.op === 'open' ? Math.max(caller.openSec - OPEN_MARGIN_SEC - (Date.now() - started) / 1000, 0.2) : undefined;
    const { text, isError } = await dispatch(call, tab, openSec).catch(async (error: unknown) => {
      await explainLoss(browser, tab, messageOf(error));
      throw error;
    });
    if (isError) await explainLoss(browser, tab, text);
    output = { exitCode: isError ? 1 : 0, stdout: !isError ? text : forPeople ? shorten(plainError(text)) : plainError(text) };
  } catch (error) {
    output = errorOutput(error, request.argv);
  }

  const blocked = takeBlocks(browser, tab);
  const alreadyTold = output.stdout.includes('[ORIGIN_BLOCKED]');
  notes.push(
    ...(tab?.news.splice(0) ?? []),
    ...browser.tabs.adoptStrays(caller.agent).map(({ id }) => `A new page is tab ${id}.`),
    ...(alreadyTold
      ? []
      : blocked.slice(0, 5).map(({ origin, rule }) => `[ORIGIN_BLOCKED] A request to ${origin} was stopped by ${rule}.`)),
  );
  const list = notes.map((note) => `- ${note}`).join('\n');
  const stdout = browser.redact([output.stdout, ...(list && forPeople ? ['### Notes', list] : [])].filter(Boolean).join('\n'));
  const result = { exitCode: output.exitCode, stdout, stderr: browser.redact(forPeople ? '' : list) };

  const origins = [...new Set([originOf(urlBefore ?? ''), ...(tab?.network.visited ?? []), originOf(tab?.url ?? '')])].filter(
    (origin) => origin !== undefined,
  );
  tab?.network.visited.clear();
  journal(deployment.workspace, caller, request.argv, result, {
    origins: origins.map(browser.redact),
    blocked: blocked.map((block) => ({ ...block, origin: browser.redact(block.origin) })),
  });
  browser.keeper.afterCommand(tab, request.op === 'open' || tab?.url !== urlBefore);
  return result;
}
