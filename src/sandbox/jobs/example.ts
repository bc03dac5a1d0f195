/** Picks the recorded steps that make a job's example, and refuses those that would be wrong for other rows. */
import { isEqual } from 'es-toolkit';
import { AgentError } from '../../shared/text/errors';
import { own, quoted, text, type Wording } from '../../shared/text/text';
import type { Call } from '../actions/call';
import { routeOf, splitAtValues } from '../actions/sent/effects/patterns';
import { requiredWritesOf } from '../actions/sent/effects/saving-writes';
import { PASSWORD_MASK } from '../in-page/protocol/reading';
import type { Job, JobStep } from '../session/jobs';
import { type Replay, replayableSteps, type Step, stepsOf } from '../session/steps';
import { commandOf } from './describe';
import { argumentsOf, slotsOf } from './template';

const MAX_STEPS = 200;
/** A record's number, as in `SO-1042` or `/orders/1042`. */
const GENERATED_ID = /[a-z\d-]*\d{2}[a-z\d-]*/gi;

export interface ExampleStep extends Replay {
  words: string[];
  /** As `steps` numbers it. */
  number: number;
  at: number;
}

function notSaved(cause: Wording, next: Wording): AgentError {
  return new AgentError(text`The job was not saved: ${cause}`, next);
}

function hasPassword({ replay }: Step): boolean {
  return (
    replay?.words.some((word) => typeof word !== 'string' || word.includes(PASSWORD_MASK)) ?? false
  );
}

function refusePasswords(steps: Step[]): void {
  const last = steps.findLast(hasPassword);
  if (!last) return;
  const signIn = steps.find(
    ({ number, replay }) =>
      number >= last.number && (replay?.effect.writes.length || replay?.effect.url),
  );
  throw notSaved(
    text`step ${last.number} types a password, and a job holds none.`,
    text`Start it after the sign-in, with --from=${(signIn ?? last).number + 1}. For a password that each row needs, use a secret of the admin's.`,
  );
}

/** The steps from `from` on or, by default, those since `open` or the latest `job-run`. */
export function exampleSteps({ browser, caller }: Call, from?: number): ExampleStep[] {
  const all = replayableSteps(browser.session, caller.agent);
  const lastOfJob = stepsOf(browser.session).findLast(
    ({ agent, isOfJob }) => isOfJob && agent === caller.agent,
  );
  const sinceJob = all.filter(({ at }) => at > (lastOfJob?.at ?? 0));
  const steps = from === undefined ? sinceJob : all.slice(from - 1);
  if (!steps.length)
    throw notSaved(
      from ? text`there are only ${all.length} steps.` : text`you have taken no step to save.`,
      text`Do one row by hand first. To see the steps, run: playwright-cli steps`,
    );
  if (steps.length > MAX_STEPS)
    throw notSaved(
      text`it would have ${steps.length} steps, and may have ${MAX_STEPS}.`,
      text`Give the step at which one row starts with --from. To see them, run: playwright-cli steps`,
    );
  refusePasswords(steps);
  return steps.map(({ number, at, replay, cannotReplay = '' }) => {
    if (replay) return { ...replay, words: replay.words as string[], number, at };
    throw notSaved(
      text`step ${number} cannot be replayed. ${own(cannotReplay)}`,
      text`Do the next row by hand with a target that names its record, such as 'row=SO-1090 name=Delete', and save from its first step with --from.`,
    );
  });
}

export function usesParameter(step: JobStep): boolean {
  return argumentsOf(step).some((argument) => slotsOf(argument).length > 0);
}

/** Two rows that were both done by hand would have every row send the first one again. */
function refuseEarlierRow({ steps }: Job, numbers: number[]): void {
  const start = steps.findIndex(usesParameter);
  const repeated = steps.findLastIndex(
    (step, index) =>
      index < start &&
      requiredWritesOf(step.effect).length > 0 &&
      steps
        .slice(start)
        .some(({ verb, args }) => verb === step.verb && isEqual(args[0], step.args[0])),
  );
  if (repeated < 0) return;
  throw notSaved(
    text`step ${numbers[repeated]} (${commandOf(steps[repeated])}) saves something before any of the named values is used, so each row would send that again.`,
    text`Start after it, with --from=${numbers[repeated] + 1}.`,
  );
}

/** A step that opens the record which the example made would open that same record for every row. */
function refuseGeneratedIds({ steps }: Job, numbers: number[]): void {
  const known = new Set<string>();
  const generated: string[] = [];
  for (const [index, step] of steps.entries()) {
    const fixed = argumentsOf(step).flatMap(({ role, parts }) =>
      parts
        .filter((part) => typeof part === 'string')
        .map((part) => (role === 'url' ? part.replace(/^\w+:\/\/[^/]*/, '') : part)),
    );
    const [, id] = splitAtValues(fixed.join('\n'), generated);
    if (id)
      throw notSaved(
        text`step ${numbers[index]} has ${quoted(id)}, which the page made for this one example.`,
        text`Reach the new record by one of the row's own values, or end the job before that step.`,
      );
    for (const [each] of fixed.join('\n').matchAll(GENERATED_ID)) known.add(each);
    if (!requiredWritesOf(step.effect).length) continue;
    const { message = '', url } = step.effect;
    const ids = `${message} ${url ? routeOf(url) : ''}`.match(GENERATED_ID) ?? [];
    generated.push(...ids.filter((each) => !known.has(each)));
  }
}

/** `numbers` are the steps' numbers in `steps`. */
export function refuseIfOnlyForExample(job: Job, numbers: number[]): void {
  refuseEarlierRow(job, numbers);
  refuseGeneratedIds(job, numbers);
}
