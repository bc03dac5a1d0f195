/** Records each action, for `steps`, for jobs and for the live view. */
import type { ShownStep } from '../../shared/protocol/steps';
import type { Mask } from '../../shared/secrets/mask';
import { Failure } from '../../shared/text/errors';
import { requiredWritesOf, savesSilently } from '../actions/sent/effects/saving-writes';
import { maskedUrl, setLatestWatch } from '../actions/sent/effects/watch';
import { isForAgent } from '../browser/network/waiting-writes';
import type { WaitingWrite } from '../browser/network/write-guard';
import type { Outcome } from '../command/outcome';
import { Session } from '../session/session';
import {
  addToLog,
  asShown,
  type Effect,
  latestStepsOf,
  MAX_SHOWN_STEPS,
  type Step,
} from '../session/steps';
import type { Execution } from './execution';
import { codeOf } from './steps/code';
import { draftOf, type StepDraft, TAB_VERBS } from './steps/draft';
import { effectOf, watchOf } from './steps/effect';
import { stepFactsOf } from './steps/facts';
import { expectLateEffect } from './steps/late-effect';
import { problemOf } from './steps/problem';
import { maskedRecord } from './steps/used-record';
import { CannotReplay, wordsOf } from './steps/words';

/** A replay of these would do nothing, or would need a person. */
const NOT_REPLAYED = /^(confirm|handover|screenshot)$/;

/** With these errors, the input reached the page, but nothing was saved. */
const REJECTIONS: Failure['code'][] = ['WRITE_FAILED', 'WRITE_BLOCKED', 'FORM_INVALID'];

type ReplayFacts = Pick<
  Step,
  'replay' | 'cannotReplay' | 'isRejected' | 'unfinished' | 'held' | 'approved'
>;

function hasCode({ error }: Outcome, code: Failure['code']): boolean {
  return error instanceof Failure && error.code === code;
}

function isAction(execution: Execution): boolean {
  const { verb, call } = execution;
  if (call.request.flags.trial) return false;
  if (!verb.needsTab) return TAB_VERBS.test(verb.name);
  return verb.kind !== 'read' || draftOf(execution)?.pageTurns !== undefined;
}

/** The held writes that this command has triggered. */
function newlyHeld({ call }: Execution, { waitingBefore }: StepDraft): WaitingWrite[] {
  const waiting = call.browser.writes?.waiting ?? [];
  return waiting.filter(
    (write) => !waitingBefore.includes(write) && isForAgent(call.caller.agent, write),
  );
}

/** Whether the command did its work, or the part that `keepOnly` named, though it may have failed afterwards. */
function hasHappened({ place }: Execution, draft: StepDraft, outcome: Outcome): boolean {
  const { error, ran } = outcome;
  if (draft.keptArgs) return draft.keptArgs.length > 0;
  if (!error) return true;
  const isStillLoading = !(error instanceof Failure) && !!place?.tab.network.navigatingTo;
  return ran && (isStillLoading || hasCode(outcome, 'APPROVAL_NEEDED'));
}

/** Why a replay can neither repeat this step nor skip it, if that is so. */
function obstacleOf(
  { verb, call }: Execution,
  { pageTurns }: StepDraft,
  { error }: Outcome,
  { effect, isDone }: { effect: Effect; isDone: boolean },
): string | undefined {
  const hasSaved = requiredWritesOf(effect).length > 0;
  if (pageTurns && error) return 'It turned some pages of a list, and then failed.';
  if (verb.name === 'mouseup' && hasSaved) return 'It pressed a point on the screen.';
  const wasMeantToSave = verb.needsTab && verb.expectsEffect?.(call.request);
  return !isDone && hasSaved && wasMeantToSave ? 'It failed after it had sent a write.' : undefined;
}

function replayFactsOf(
  execution: Execution,
  outcome: Outcome,
  effect: Effect,
  mask: Mask,
): ReplayFacts {
  const { verb, call, place } = execution;
  const draft = draftOf(execution);
  if (!draft) return {};
  const writes = newlyHeld(execution, draft);
  const held = writes.length
    ? {
        ids: writes.map(({ id }) => id),
        hasTickedRows: writes.some(({ cause }) => cause?.tickedRows.length),
      }
    : undefined;
  const isRejected =
    (outcome.ran && REJECTIONS.some((code) => hasCode(outcome, code))) || undefined;
  if (verb.needsTab && verb.releasesPage) {
    const released = draft.waitingBefore.filter(
      (write) => !call.browser.writes?.waiting.includes(write),
    );
    if (hasCode(outcome, 'NOT_APPROVED')) return {};
    return {
      approved: { ids: released.map(({ id }) => id), effect },
      isRejected: hasCode(outcome, 'WRITE_FAILED'),
      held,
    };
  }
  if (NOT_REPLAYED.test(verb.name)) return {};
  const isDone =
    hasHappened(execution, draft, outcome) || (!!held && !draft.keptArgs) || !!outcome.isUnfinished;
  const cannotReplay = obstacleOf(execution, draft, outcome, { effect, isDone });
  if (cannotReplay || !(isDone || isRejected)) return { cannotReplay };
  try {
    const words = wordsOf(execution, draft, mask);
    if (outcome.isUnfinished)
      return { unfinished: words, cannotReplay: 'It entered only a part of its file.' };
    const code = codeOf(execution, draft, outcome, mask);
    const startUrl = place && maskedUrl(call.browser, place.url);
    const record = maskedRecord(call.browser, draft.record, mask);
    return { replay: { words, code, effect, startUrl, record }, isRejected, held };
  } catch (error) {
    if (!(error instanceof CannotReplay)) throw error;
    return { cannotReplay: error.message, isRejected, held };
  }
}

export class StepLog {
  /** Read from the file on first use. */
  private cached?: ShownStep[];

  constructor(private readonly session: Session) {}

  /** Only the steps that the live view shows are in memory. The file has all of them. */
  get latest(): ShownStep[] {
    return (this.cached ??= latestStepsOf(this.session));
  }

  /** `outcome` must still have its code. A step of a job is recorded for the live view only. */
  async record(
    execution: Execution,
    outcome: Outcome,
    mask: Mask,
    { isOfJob = false } = {},
  ): Promise<void> {
    if (!isAction(execution)) return;
    const { verb, call } = execution;
    const { error } = outcome;
    const watch = watchOf(execution);
    setLatestWatch(call.browser, call.caller.agent, watch);
    const effect = await effectOf(execution, mask);
    // This comes first, since it may find a password that the facts must mask.
    const replayFacts = isOfJob ? { isOfJob } : replayFactsOf(execution, outcome, effect, mask);
    const step: Step = {
      number: (this.latest.at(-1)?.number ?? 0) + 1,
      at: Date.now(),
      agent: call.caller.agent,
      verb: verb.name,
      isFirst: verb.name === 'open',
      outcome: hasCode(outcome, 'APPROVAL_NEEDED') ? 'held' : error ? 'failed' : 'ok',
      problem: error && problemOf(error),
      ...stepFactsOf(execution, { hasFailed: error !== undefined, effect }, mask),
      ...replayFacts,
    };
    // Clone it, since a substring keeps its whole original in memory.
    this.cached = [...this.latest, structuredClone(asShown(step))].slice(-MAX_SHOWN_STEPS);
    addToLog(this.session, step);
    if (watch && !isOfJob && (effect.isPending || savesSilently(effect)))
      expectLateEffect(call, { number: step.number, watch });
  }
}
