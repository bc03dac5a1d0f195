/** The pipeline's stages for approvals, and for a person who has taken control of the browser. */

import type { Answer } from '../../shared/protocol/questions';
import { AgentError, Failure } from '../../shared/text/errors';
import { text, type Wording } from '../../shared/text/text';
import {
  changedSinceApproval,
  holdIfNeeded,
  holdUncheckedInput,
  needsApprovals,
  pageIdOf,
} from '../actions/approval';
import type { Call, TabCall } from '../actions/call';
import type { Tab } from '../browser/tabs/tab';
import type { Syntax } from '../command/catalog';
import { cliFor } from '../command/errors';
import type { CommandRequest } from '../command/request';
import { refuseIfControlled } from '../session/control';
import { answerFor, type Hold, holdOf, setHold } from '../session/questions';
import { withInputGate } from '../stock/runtime/stoppable';
import type { TabVerb } from '../verbs/define';
import { releaseWritesVerb } from './held-writes';
import type { Execution } from './execution';

const NOT_APPROVED_REASONS: Record<Exclude<Answer, 'yes' | 'busy'>, Wording> = {
  no: text`The user did not approve the action, so it did not run.`,
  'cannot ask': text`This host cannot ask the user, so the action did not run. A LangGraph agent needs a checkpointer for that.`,
};

/**
 * Returns the agent's hold if the user approved it, and throws otherwise. A yes or a no clears the
 * hold.
 */
async function takeApproved({ browser: { session, name, writes }, caller }: Call): Promise<Hold> {
  const hold = holdOf(session, caller.agent);
  const question = answerFor(session, 'confirm', caller.call);
  // The answer covers only the writes on the card, not any that were held later.
  const shown = question?.held?.writes;
  if (shown && !shown.some(({ id }) => writes?.waiting.some((write) => write.id === id)))
    throw new Failure(
      'NOT_APPROVED',
      text`The requests on the card were not sent, since they had ceased to wait.`,
      text`Look at the page. If the action is still right, give it again.`,
    );
  if (!hold)
    throw new AgentError(
      text`No action is waiting for approval. \`confirm\` follows a command that fails with APPROVAL_NEEDED.`,
    );
  if (!question?.answer || question.answer === 'busy' || question.holdId !== hold.id) {
    const cause =
      question?.answer === 'busy'
        ? text`The user has another question to answer first`
        : text`The user was not asked about this action`;
    throw new Failure(
      'NOT_APPROVED',
      text`${cause}, so nothing ran.`,
      text`Run exactly this, alone in a call: ${cliFor(name)} confirm`,
    );
  }
  setHold(session, caller.agent, undefined);
  if (question.answer === 'yes') return { ...hold, writes: shown };
  await writes?.fail(shown?.map(({ id }) => id) ?? []);
  throw new Failure(
    'NOT_APPROVED',
    shown
      ? text`${NOT_APPROVED_REASONS[question.answer]} The page was told that its request failed.`
      : NOT_APPROVED_REASONS[question.answer],
  );
}

function unchangedTabOf({ browser }: Call, hold: Hold): Tab {
  const tab = browser.tabs.open.find(({ id }) => id === hold.tabId);
  if (!tab || tab.restoreUrl || pageIdOf(tab) !== hold.page) throw changedSinceApproval();
  return tab;
}

/** Turns a `confirm` into the command that was held. */
export async function replaceWithApproved(execution: Execution): Promise<void> {
  const { call, catalog } = execution;
  const hold = await takeApproved(call);
  if (hold.writes) {
    execution.verb = releaseWritesVerb(hold.writes.map(({ id }) => id));
    const isOpen = call.browser.tabs.open.some(({ id }) => id === hold.tabId);
    execution.call = {
      ...call,
      request: { ...call.request, flags: isOpen ? { tab: hold.tabId } : {} },
    };
    return;
  }
  const held = JSON.parse(hold.request) as CommandRequest;
  // A job loads its own page, so its approval survives a page change and a browser restart.
  const tabId = hold.job ? undefined : unchangedTabOf(call, hold).id;
  const request = {
    ...held,
    flags: { ...held.flags, tab: tabId, quiet: undefined },
    format: call.request.format,
  };
  execution.verb = catalog.verb(held.verb);
  execution.syntax = catalog.syntax(held.verb) as Syntax;
  execution.call = { ...call, request, cwd: hold.cwd, approval: { hold, isUsed: false } };
}

/** Holds the action if it needs approval. Skips verbs that check each step themselves. */
export async function holdForApproval({ kind, touches }: TabVerb, call: TabCall): Promise<void> {
  if (!needsApprovals(call) || kind !== 'act' || touches === 'in steps' || touches === 'nothing')
    return;
  await holdIfNeeded(call, touches?.(call.request) ?? { by: 'key', effect: 'moves' });
}

/**
 * Runs a verb. If it is one that checks each step for approval, any input that it sends before its
 * first check is held.
 */
export function withInputGated<T>(
  { touches }: TabVerb,
  call: TabCall,
  run: () => Promise<T>,
): Promise<T> {
  if (!needsApprovals(call) || touches !== 'in steps') return run();
  return withInputGate(() => holdUncheckedInput(call), run);
}

/**
 * Refuses a command while a person has control. Afterwards, clears the private data that they left.
 */
export async function yieldToPerson({ verb, call: { browser } }: Execution): Promise<void> {
  if (verb.runsBesidePerson) return;
  refuseIfControlled(browser.session);
  await browser.person.coverTracks();
}
