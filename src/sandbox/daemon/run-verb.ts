import { AgentError } from '../../shared/text/errors';
import { text } from '../../shared/text/text';
import { done, type Outcome } from '../command/outcome';
import { closedByInput, isTimeout, obstacleIn } from '../stock/runtime/errors';
import { type StockOutcome, StockTools } from '../stock/runtime/tools';
import { deadlineMs } from '../system/deadlines';
import { isOwnFault, logFault } from '../system/faults';
import { valueOr } from '../system/waiting';
import type { BrowserVerb, TabVerb } from '../verbs/define';
import type { ActionOutcome, Call, TabCall } from '../actions/call';
import { explainMiss } from '../actions/targets/explain-miss';

function timeoutError({ kind }: TabVerb, error: unknown): AgentError {
  if (kind === 'navigate')
    return new AgentError(
      text`The page did not load in time. Run \`playwright-cli snapshot\` to see how far it is.`,
    );
  return new AgentError(
    text`The element did not become ready (${obstacleIn(error)}). Run: playwright-cli snapshot --interactive-only`,
  );
}

export async function runOnTab(verb: TabVerb, call: TabCall): Promise<ActionOutcome> {
  const { request, stock, tab } = call;
  // Stock's commands check for an open dialog themselves. Ours are checked here.
  const usesOurCode =
    verb.help ||
    verb.usesPointer ||
    Object.keys(request.flags).some((flag) => flag !== 'tab' && flag !== 'quiet');
  if (usesOurCode && !verb.runsBesideDialog) tab.assertNoModal();
  try {
    return await (verb.run ? verb.run(call) : stock.run(request));
  } catch (error) {
    // A click on "Done" may close its popup before Playwright gets the reply.
    const sendsInput = verb.kind === 'act' && !verb.returnsValue;
    if (sendsInput && tab.closed && closedByInput(error)) return done();
    call.browser.connectionErrors.restoreCause(error);
    if (isTimeout(error) && !verb.runsScript) throw timeoutError(verb, error);
    throw request.format === 'text' ? await explainMiss(call, error) : error;
  }
}

/** Runs the verb's own check of its effect, if it has one. */
export async function checkEffect({ tab }: TabCall, outcome: ActionOutcome): Promise<StockOutcome> {
  if (!outcome.check || tab.closed || tab.hasModal) return outcome;
  // The action ran, so a failed check is a note. An error would invite the agent to repeat it.
  const unchecked = {
    ...outcome,
    notes: [...outcome.notes, text`The action ran, but its effect could not be checked.`],
  };
  const checking = outcome.check().catch((error: unknown) => {
    if (isOwnFault(error)) logFault('checking an action', error);
    return unchecked;
  });
  return valueOr(unchecked, deadlineMs('LOOK'), checking);
}

/**
 * Runs a verb that needs no tab. Stock may read the current page's URL, but takes no lease on it.
 */
export function runOnBrowser(verb: BrowserVerb, call: Call): Promise<Outcome> {
  const { browser, caller, cwd, signal, request } = call;
  const page = browser.tabs.current(caller.agent)?.page;
  const stock = new StockTools(browser.stock, { page, cwd, format: request.format, signal });
  return verb.run ? verb.run({ ...call, stock }) : stock.run(request);
}
