import { resolve } from 'node:path';
import { union } from 'es-toolkit';
import type { BlockedRequest } from '../../shared/protocol/journal';
import { isInside } from '../../shared/protocol/layout';
import { opensBrowser } from '../../shared/protocol/refusals';
import type { Mask } from '../../shared/secrets/mask';
import { Failure } from '../../shared/text/errors';
import { own, text, type Wording } from '../../shared/text/text';
import { clipboardNotes } from '../browser/clipboard';
import { lossOf } from '../browser/loss';
import { takeBlocks } from '../browser/network/blocks';
import { popupNotes } from '../browser/tabs/popups';
import type { Journal } from '../command/journal';
import { applyQuiet, failed, type Outcome } from '../command/outcome';
import { render } from '../command/render';
import { originOf, shortUrl } from '../command/urls';
import type { Output } from '../session/wire';
import { commandError, takeUnhandledRejections } from '../stock/runtime/errors';
import { logFault } from '../system/faults';
import { withStoppedWrites, withWaitingWrites } from './held-writes';
import type { Execution } from './execution';
import { rememberEffects } from './lasting-effects';
import { withoutRepeats } from './lean';
import { runPipeline } from './pipeline';
import { StepLog } from './record-step';
import { signInNotes } from './sign-in-notes';

const MAX_BLOCK_NOTES = 5;

/** If the command failed because its page or browser died, reports that as the error. */
async function outcomeOf(execution: Execution): Promise<Outcome> {
  const { verb, call } = execution;
  const outcome = await runPipeline(execution).catch((error: unknown) =>
    failed(commandError(verb.name, call.signal.aborted ? call.signal.reason : error)),
  );
  const loss = outcome.error && (await lossOf(call.browser, execution.place?.tab, outcome.error));
  return loss ? { ...failed(loss), notes: outcome.notes } : outcome;
}

function blockNotes(
  { place, verb }: Execution,
  { error }: Outcome,
  blocked: BlockedRequest[],
): Wording[] {
  // A URL that was refused before a tab was chosen is already named in the error.
  const isInError =
    verb.needsTab && !place && error instanceof Failure && error.code === 'ORIGIN_BLOCKED';
  if (isInError) return [];
  return blocked
    .slice(0, MAX_BLOCK_NOTES)
    .map(
      ({ origin, rule }) =>
        text`[ORIGIN_BLOCKED] A request to ${origin} was stopped by ${own(rule)}.`,
    );
}

/** Warns if the agent saved a picture or a recording in a workspace that other users can read. */
function publicFileNotes({ verb, call }: Execution, { error }: Outcome): Wording[] {
  const { deployment, request, cwd } = call;
  const name = verb.recordsUntil ? request.args[0] : request.stockFlags.filename;
  const writesIt = verb.kind === 'read' || verb.recordsUntil;
  if (error || !writesIt || typeof name !== 'string' || !deployment.settings.isWorkspaceShared)
    return [];
  if (!isInside(deployment.workspace, resolve(cwd, name))) return [];
  return [text`Every user of this agent can open ${name}. A name without a folder stays private.`];
}

/** Notes on events outside the command itself, such as popups and sign-in prompts. */
function backgroundNotes({ call: { browser, caller, settings }, place }: Execution): Wording[] {
  const newTabs = browser.tabs.adoptUnknownPages(caller.agent);
  const rejections = takeUnhandledRejections(browser.stock);
  const notResent = place?.tab.resendGuard.takeStopped();
  return [
    ...(notResent
      ? [
          text`The page was kept from reloading, which would send a form to ${shortUrl(notResent)} a second time.`,
        ]
      : []),
    ...(place ? popupNotes(browser.tabs, place.tab) : []),
    ...(place?.tab.pendingNotes.splice(0) ?? []),
    ...(place ? signInNotes(place.tab, settings) : []),
    ...(place ? clipboardNotes(place.tab, browser.mask) : []),
    ...(browser.remembered?.notes.splice(0) ?? []),
    ...newTabs.map(({ id }) => own(`A new page is tab ${id}.`)),
    ...rejections.map((reason) => text`Code that nothing waited for has failed: ${reason}`),
  ];
}

function takeVisitedOrigins({ place }: Execution): string[] {
  if (!place) return [];
  const { tab, url } = place;
  const origins = [originOf(url), ...tab.network.visited, originOf(tab.url)];
  tab.network.visited.clear();
  return [...new Set(origins)].filter((origin) => origin !== undefined);
}

export interface Reporting {
  stepLog: StepLog;
  /** A command may add a secret, so the mask is read after it has run. */
  maskNow(): Mask;
}

/** Runs a command, and fails it if one of its writes was held or stopped. */
export async function runGuarded(execution: Execution): Promise<Outcome> {
  execution.call.browser.remembered?.beginCommand(execution.verb.kind);
  const withWaiting = await withWaitingWrites(execution, await outcomeOf(execution));
  const { outcome, blocked } = withStoppedWrites(execution, withWaiting);
  execution.audit.blocked.push(...blocked);
  return outcome;
}

/** Records the step, any login and the audit data. Resolves to all of the command's notes. */
export async function conclude(
  execution: Execution,
  result: Outcome,
  { stepLog, maskNow }: Reporting,
  { isOfJob = false } = {},
): Promise<Wording[]> {
  const { verb, call, place, audit } = execution;
  await stepLog
    .record(execution, result, maskNow(), { isOfJob })
    .catch((error: unknown) => logFault('recording a step', error));
  const logins = await call.browser.saved
    .remember(place?.tab)
    .catch((error: unknown) => void logFault('remembering a login', error));
  const blocked = takeBlocks(call.browser, place?.tab);
  audit.logins.push(...(logins ?? []));
  audit.blocked.unshift(...blocked);
  audit.origins = union(audit.origins, takeVisitedOrigins(execution));

  const effectNotes = result.error ? [] : rememberEffects(execution);
  const notes = [
    ...execution.notices,
    ...execution.notes,
    ...result.notes,
    ...effectNotes,
    ...publicFileNotes(execution, result),
    ...backgroundNotes(execution),
    ...blockNotes(execution, result, blocked),
  ];
  const mayHaveLoggedIn = opensBrowser(verb.name) || place?.tab.url !== place?.url;
  call.browser.saved.afterCommand(place?.tab, mayHaveLoggedIn);
  return notes;
}

/** Runs one command, and reports its outcome to the agent and to the host. */
export async function runAndReport(
  execution: Execution,
  journal: Journal,
  reporting: Reporting,
): Promise<Output> {
  journal.begin();
  const result = await runGuarded(execution);
  const notes = await conclude(execution, result, reporting);

  const { verb, call, notices, audit } = execution;
  const mask = reporting.maskNow();
  const summary = verb.summary?.(call);
  const whole = {
    ...withoutRepeats(execution, result, mask),
    summary,
    notes,
    notices,
    logins: audit.logins,
  };
  const outcome = applyQuiet(whole, call.request);
  const output = render(outcome, call.request.format, mask);
  journal.end(outcome, output, mask, audit);
  return output;
}
