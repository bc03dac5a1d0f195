/** The steps of the pipeline that concern a person: one who has control, and one who must say yes. */

import { AgentError, Failure } from '../../contract/errors';
import type { Answer } from '../../contract/questions';
import { text, type Text } from '../../contract/text';
import type { Syntax } from '../command/catalog';
import { cliFor } from '../command/errors';
import type { Request } from '../command/request';
import { refuseIfControlled } from '../session/control';
import { answerFor, holdOf, setHold, type Hold } from '../session/questions';
import type { Call, TabCall, TabVerb } from '../verbs/define';
import {
  changedSinceApproval,
  holdIfNeeded,
  needsApprovals,
  pageIdOf,
} from '../verbs/support/approval';
import type { Job } from './job';

const WHY_NOT: Record<Exclude<Answer, 'yes' | 'busy'>, Text> = {
  no: text`The user did not approve the action, so it did not run.`,
  'cannot ask': text`This host cannot ask the user, so the action did not run. A LangGraph agent needs a checkpointer for that.`,
};

/** Takes the agent's held command if the user has said yes to it. That uses the hold up, as a no does. */
function takeApproved({ browser: { session, name }, caller }: Call): Hold {
  const hold = holdOf(session, caller.agent);
  const question = answerFor(session, 'confirm', caller.call);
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
  if (question.answer !== 'yes') throw new Failure('NOT_APPROVED', WHY_NOT[question.answer]);
  return hold;
}

/** Turns a `confirm` into the command that was held. */
export function replaceWithApproved(job: Job): void {
  const { call, catalog } = job;
  const hold = takeApproved(call);
  const held = JSON.parse(hold.request) as Request;
  const tab = call.browser.tabs.open.find(({ id }) => id === hold.tabId);
  if (!tab || tab.restoreUrl || pageIdOf(tab) !== hold.page) throw changedSinceApproval();

  const request = {
    ...held,
    flags: { ...held.flags, tab: tab.id, quiet: undefined },
    format: call.request.format,
  };
  job.verb = catalog.verb(held.verb);
  job.syntax = catalog.syntax(held.verb) as Syntax;
  job.call = { ...call, request, cwd: hold.cwd, approval: { hold, isUsed: false } };
}

/** Holds an action whose verb does not ask by itself. */
export async function holdForApproval({ kind, touches }: TabVerb, call: TabCall): Promise<void> {
  if (!needsApprovals(call) || kind !== 'act' || touches === 'itself' || touches === 'nothing')
    return;
  await holdIfNeeded(call, touches?.(call.request) ?? { by: 'key', effect: 'moves' });
}

/** Refuses a command while a person has control, and tidies up after one who had it. */
export async function yieldToPerson({ verb, call: { browser } }: Job): Promise<void> {
  if (verb.runsBesidePerson) return;
  refuseIfControlled(browser.session);
  await browser.person.coverTracks();
}
