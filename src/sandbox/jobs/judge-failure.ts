/** Decides what a failed step means for its row, and for the rest of the run. No I/O. */
import type { ErrorCode } from '../../shared/text/error-codes';
import { type AgentError, Failure } from '../../shared/text/errors';
import type { StepResult } from '../actions/call';
import { isSaving, requiredWritesOf } from '../actions/sent/effects/saving-writes';
import { ERROR_WORDS } from '../in-page/protocol/key-words';
import type { Job, JobStep } from '../session/jobs';
import type { EffectWrite } from '../session/steps';
import type { RowResult } from './row-log';
import { argumentsOf, slotsOf } from './template';

/** After one of these, it is not known how far the step got. */
const CUT_OFF: ErrorCode[] = [
  'DEADLINE',
  'BROWSER_LOST',
  'BROWSER_WEDGED',
  'PAGE_FROZEN',
  'CANCELLED',
  'INTERNAL_ERROR',
];
/** Only these are about the row. Any other code would meet every row. */
const ABOUT_THE_ROW: ErrorCode[] = ['WRITE_FAILED', 'FORM_INVALID'];
const SETS_FIELDS = /^(goto|fill|fill-form|select|check|uncheck|type|hover|scroll|wait)$/;

export interface RanStep extends StepResult {
  step: JobStep;
}

/** What the page shows after the failure. */
export interface Scene {
  complaints: string[];
  /** The validation messages beside the fields. */
  fieldErrors: string[];
  /** A field is marked as invalid, in a form that has not been reset as it may be after saving. */
  rejectsValue: boolean;
  asksForPassword: boolean;
  /** The example's message of success is among its messages. */
  reportsSuccess: boolean;
}

/** Why a run ends early, other than for time. An error is passed on as it is. */
export type Stop = 'login lost' | 'page changed' | AgentError;

/** A job that recorded no write may save by a link or a socket, so any of its presses may. */
export function maySave(job: Job, step: JobStep): boolean {
  const writes = ({ effect }: JobStep): boolean => requiredWritesOf(effect).length > 0;
  if (job.steps.some(writes)) return writes(step);
  const submits = step.flags.submit === true || step.stockFlags.submit === true;
  return submits || step === job.steps.at(-1) || !SETS_FIELDS.test(step.verb);
}

function hasCode({ error }: StepResult, codes: ErrorCode[]): boolean {
  return error instanceof Failure && codes.includes(error.code);
}

/** A 4xx says that the server did nothing. A 5xx or a silence does not. */
function isRejected({ status = 0 }: EffectWrite): boolean {
  return status >= 400 && status < 500 && status !== 408;
}

function mayHaveSaved(job: Job, ran: RanStep, isLast: boolean, { complaints }: Scene): boolean {
  const writes = ran.effect.writes.filter(isSaving);
  if (!writes.every(isRejected) || ran.hasWaitingWrite) return true;
  if (!maySave(job, ran.step)) return false;
  if (hasCode(ran, CUT_OFF)) return true;
  if (writes.length || !ran.hasRun || hasCode(ran, ['FORM_INVALID', 'WRITE_BLOCKED'])) return false;
  // No write was seen. Only the page's own complaint shows that it sent none.
  return !isLast || !complaints.length;
}

function outcomeOf(
  job: Job,
  steps: RanStep[],
  scene: Scene,
): Pick<RowResult, 'outcome' | 'wasAccepted'> {
  const last = steps[steps.length - 1];
  const doubtful = steps.filter((ran) => mayHaveSaved(job, ran, ran === last, scene));
  if (!doubtful.length) return { outcome: 'refused' };
  // Many servers refuse with status 200, and only the page's words tell.
  const isAnswered = last.effect.writes.every(({ status = 500 }) => status < 500);
  const namesFailure = scene.complaints.some((each) => ERROR_WORDS.test(each));
  const saysNo = !scene.reportsSuccess && (namesFailure || scene.rejectsValue);
  const isOnlyLast = doubtful.length === 1 && doubtful[0] === last && !last.error;
  return isOnlyLast && isAnswered && saysNo
    ? { outcome: 'refused', wasAccepted: true }
    : { outcome: 'unknown' };
}

function stopFor(steps: RanStep[], scene: Scene): Stop | undefined {
  const last = steps[steps.length - 1];
  const { error, problem, effect } = last;
  if (error instanceof Failure && !ABOUT_THE_ROW.includes(error.code)) return error;
  if (problem === 'unreachable') return error;
  const isMissing = problem === 'notFound' || problem === 'ambiguous';
  const isUnauthorized = effect.writes.some(({ status }) => status === 401);
  if (isUnauthorized || (scene.asksForPassword && (isMissing || effect.url))) return 'login lost';
  // Where the row's values lead to the page or name the element, this row alone may lack it.
  const dependsOnRow = steps
    .flatMap(({ step }) => argumentsOf(step))
    .some((argument) => argument.role !== 'value' && slotsOf(argument).length > 0);
  return isMissing && !dependsOnRow ? 'page changed' : undefined;
}

/** `steps` are those that have run, and the last of them has failed. */
export function judgeFailure(
  job: Job,
  steps: RanStep[],
  scene: Scene,
): Pick<RowResult, 'outcome' | 'wasAccepted'> & { stop?: Stop } {
  const stop = stopFor(steps, scene);
  const result = outcomeOf(job, steps, scene);
  const isNotItsFault = stop !== undefined && stop !== 'page changed';
  return isNotItsFault && result.outcome === 'refused' && !result.wasAccepted
    ? { outcome: 'not run', stop }
    : { ...result, stop };
}
