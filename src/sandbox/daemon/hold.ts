/** The steps of the pipeline that concern a person: one who has control, and one who must say yes. */

import type { Answer } from '../../shared/protocol/questions';
import { AgentError, Failure } from '../../shared/text/errors';
import { text, type Wording } from '../../shared/text/text';
import {
  changedSinceApproval,
  holdIfNeeded,
  holdUnlessAsked,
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
import { sendingOf } from './held-writes';
import type { Execution } from './execution';

const WHY_NOT: Record<Exclude<Answer, 'yes' | 'busy'>, Wording> = {
  no: text`The user did not approve the action, so it did not run.`,
  'cannot ask': text`This host cannot ask the user, so the action did not run. A LangGraph agent needs a checkpointer for that.`,
};

/** Takes the agent's held command if the user has said yes to it. That uses the hold up, as a no does. */
async function takeApproved({ browser: { session, name, writes }, caller }: Call): Promise<Hold> {
  const hold = holdOf(session, caller.agent);
  const question = answerFor(session, 'confirm', caller.call);
  // The answer is about the writes that the card showed, and no later ones.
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
      ? text`${WHY_NOT[question.answer]} The page was told that its request failed.`
      : WHY_NOT[question.answer],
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
    execution.verb = sendingOf(hold.writes.map(({ id }) => id));
    const isOpen = call.browser.tabs.open.some(({ id }) => id === hold.tabId);
    execution.call = {
      ...call,
      request: { ...call.request, flags: isOpen ? { tab: hold.tabId } : {} },
    };
    return;
  }
  const held = JSON.parse(hold.request) as CommandRequest;
  // A job loads its own page, so its yes outlasts the page and even the browser's process.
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

/** Holds an action whose verb does not ask by itself. */
export async function holdForApproval({ kind, touches }: TabVerb, call: TabCall): Promise<void> {
  if (!needsApprovals(call) || kind !== 'act' || touches === 'in steps' || touches === 'nothing')
    return;
  await holdIfNeeded(call, touches?.(call.request) ?? { by: 'key', effect: 'moves' });
}

/** Runs a verb that asks step by step. If it sends input without having asked, that is held. */
export function withInputGated<T>(
  { touches }: TabVerb,
  call: TabCall,
  run: () => Promise<T>,
): Promise<T> {
  if (!needsApprovals(call) || touches !== 'in steps') return run();
  return withInputGate(() => holdUnlessAsked(call), run);
}

/** Refuses a command while a person has control, and tidies up after one who had it. */
export async function yieldToPerson({ verb, call: { browser } }: Execution): Promise<void> {
  if (verb.runsBesidePerson) return;
  refuseIfControlled(browser.session);
  await browser.person.coverTracks();
}
