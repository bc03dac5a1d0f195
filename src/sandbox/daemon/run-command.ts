import { decodeCaller, MAIN_AGENT } from '../../contract/caller';
import { Failure, messageOf } from '../../contract/errors';
import { admit } from '../command/admit';
import type { Command } from '../command/command-line';
import { errorOutput, plainError } from '../command/error-output';
import { journal } from '../command/journal';
import { originOf, resolveUrl } from '../command/urls';
import type { Deployment } from '../session/deployment';
import type { Output, Request } from '../session/wire';
import { within } from '../system/waiting';
import { takeBlocks } from './blocks';
import type { Browser, Call } from './call';
import { chooseTab } from './choose-tab';
import { dispatch } from './dispatch';
import { shorten, explainLoss } from './explain';
import type { Tab } from './tab';

/** Leaves time to print the answer before the host's timeout. */
const OPEN_MARGIN_SEC = 2;
const NEW_TAB_PATIENCE_MS = 20_000;

function prepareOpen({ browser, command, caller }: Call): void {
  const given = command.own['base-url'];
  if (given !== undefined)
    browser.keeper.baseUrls.set(caller.agent, resolveUrl(String(given), undefined, undefined));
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
    if (!chosen)
      throw new Failure(
        'BROWSER_WEDGED',
        'The browser does not open a tab, so the command did not run.',
      );
    [tab] = chosen;
    urlBefore = tab?.url;
    const openSec =
      request.op === 'open'
        ? Math.max(caller.openSec - OPEN_MARGIN_SEC - (Date.now() - started) / 1000, 0.2)
        : undefined;
    const { text, isError } = await dispatch(call, tab, openSec).catch(async (error: unknown) => {
      await explainLoss(browser, tab, messageOf(error));
      throw error;
    });
    if (isError) await explainLoss(browser, tab, text);
    output = {
      exitCode: isError ? 1 : 0,
      stdout: !isError ? text : forPeople ? shorten(plainError(text)) : plainError(text),
    };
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
      : blocked
          .slice(0, 5)
          .map(
            ({ origin, rule }) => `[ORIGIN_BLOCKED] A request to ${origin} was stopped by ${rule}.`,
          )),
  );
  const list = notes.map((note) => `- ${note}`).join('\n');
  const stdout = browser.redact(
    [output.stdout, ...(list && forPeople ? ['### Notes', list] : [])].filter(Boolean).join('\n'),
  );
  const result = {
    exitCode: output.exitCode,
    stdout,
    stderr: browser.redact(forPeople ? '' : list),
  };

  const origins = [
    ...new Set([
      originOf(urlBefore ?? ''),
      ...(tab?.network.visited ?? []),
      originOf(tab?.url ?? ''),
    ]),
  ].filter((origin) => origin !== undefined);
  tab?.network.visited.clear();
  journal(deployment.workspace, caller, request.argv, result, {
    origins: origins.map(browser.redact),
    blocked: blocked.map((block) => ({ ...block, origin: browser.redact(block.origin) })),
  });
  browser.keeper.afterCommand(tab, request.op === 'open' || tab?.url !== urlBefore);
  return result;
}
