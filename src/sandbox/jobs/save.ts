/** `job-save`: turns the recorded steps of one row into a job. */
import { isEqual, mapValues, pickBy } from 'es-toolkit';
import { opensBrowser } from '../../shared/protocol/refusals';
import { AgentError } from '../../shared/text/errors';
import { joined, quoted, text, word, type Wording } from '../../shared/text/text';
import type { Call } from '../actions/call';
import { requiredWritesOf } from '../actions/sent/effects/saving-writes';
import { done, type Outcome, resultSection } from '../command/outcome';
import type { Command } from '../command/parse';
import { outputDirOf } from '../session/deployment';
import { type Argument, type Job, JobStore, parametersOf, type Values } from '../session/jobs';
import { fixedValues, stepLines } from './describe';
import { type ExampleStep, exampleSteps, refuseIfOnlyForExample, usesParameter } from './example';
import { withFoundRecords } from './found-record';
import { withJobLock } from './lock';
import { type RecordedArgument, withParameters } from './parameters';
import { mayBeSaved, RowLog } from './row-log';
import { assignmentsIn, headingKey, keyOf, quotedList } from './rows';
import { answerOf } from './run-row';

function roleOf({ verb, syntax, request }: Command, index: number): Argument['role'] {
  if (verb.argsAre === 'url') return 'url';
  if (/^(eval|run-code)$/.test(verb.name) && index === 0) return 'script';
  if (verb.name === 'fill-form') return index % 2 ? 'value' : 'target';
  if (verb.name === 'wait') return /^(exists|gone):/.test(request.args[0]) ? 'target' : 'value';
  return /(target|^table)$/i.test(syntax.args[index] ?? '') ? 'target' : 'value';
}

/** Every row starts on a newly loaded page, so that nothing of the row before is left in a form. */
function withStartPage(steps: ExampleStep[]): ExampleStep[] {
  const goto = (step: ExampleStep, url: string): ExampleStep => {
    return { ...step, words: ['goto', url], effect: { writes: [] }, record: undefined };
  };
  const loading = steps.flatMap((step) => {
    const [verb, ...rest] = step.words;
    if (!opensBrowser(verb)) return step;
    const url = rest.find((each) => !each.startsWith('-'));
    return url ? goto(step, url) : [];
  });
  const [first] = loading;
  if (first?.words[0] === 'goto') return loading;
  if (first?.startUrl) return [goto(first, first.startUrl), ...loading];
  throw new AgentError(
    text`The job was not saved: the page on which it starts is not known. Start a row with \`playwright-cli goto <url>\`, and save from that step.`,
  );
}

function jobFrom(call: Call, name: string, steps: ExampleStep[], example: Values): Job {
  // A later conversation has its files in a folder of its own.
  const ownFolder = `${outputDirOf(call.deployment, call.caller.conversation)}/`;
  const recorded = steps.map(({ words, effect, record }) => {
    const command = call.steps.parse(words.map((each) => each.replace(ownFolder, '')));
    const { verb, args, flags, stockFlags } = command.request;
    const given = pickBy(flags, (flag) => flag !== undefined) as Record<
      string,
      string | number | boolean
    >;
    return {
      verb,
      stockFlags,
      effect,
      record: record && { names: record.names },
      args: args.map((text, index): RecordedArgument => {
        const role = roleOf(command, index);
        return { text, role, target: role === 'value' ? args[index - 1] : undefined };
      }),
      flags: mapValues(given, (flag, flagName): RecordedArgument | number | boolean =>
        typeof flag === 'string'
          ? { text: flag, role: flagName === 'add' ? 'target' : 'value' }
          : flag,
      ),
    };
  });
  const all = recorded.flatMap(({ args, flags }) => [
    ...args,
    ...Object.values(flags).filter((flag) => typeof flag === 'object'),
  ]);
  const templates = withParameters(all, example);
  const templateOf = (argument: RecordedArgument): Argument => templates.get(argument) as Argument;
  return {
    formatVersion: 1,
    name: name.normalize('NFC'),
    example: [...example],
    steps: recorded.map((step) => ({
      ...step,
      args: step.args.map(templateOf),
      flags: mapValues(step.flags, (flag) => (typeof flag === 'object' ? templateOf(flag) : flag)),
    })),
  };
}

/** A row is known by its values, so under other columns the rows that were sent would be sent again. */
function refuseOtherColumns(earlier: Job, job: Job, log: RowLog, exampleAt: number): void {
  const [before, now] = [earlier, job].map((each) => parametersOf(each).map(headingKey).sort());
  const sent = log.attempts.filter((each) => mayBeSaved(each) && each.exampleAt !== exampleAt);
  if (isEqual(before, now) || !sent.length) return;
  throw new AgentError(
    text`The job was not saved: ${job.name} has ${sent.length} rows on record under the columns ${quotedList(parametersOf(earlier))}, and would not recognise them under others.`,
    text`Name the same columns. Or save it under another name, and run that only on rows that are not in yet.`,
  );
}

function resultOf(job: Job, isReplaced: boolean): Outcome {
  const fixed = fixedValues(job);
  const hasProof = job.steps.some(
    ({ effect }) => effect.message ?? requiredWritesOf(effect).length,
  );
  const notes: Wording[] = hasProof
    ? []
    : [
        text`The example sent no write and showed no message, so nothing will prove that a row was saved. If its last step is missing, take it and save the job again.`,
      ];
  const result = resultSection(
    text`${isReplaced ? text`Replaced` : text`Saved`} the job ${job.name}. Each row runs:`,
    ...stepLines(job),
    text`The same in every row: ${fixed.length ? joined(fixed, ', ') : text`no value`}.`,
    text`The example counts as done. For the other rows, run: playwright-cli job-run ${word(job.name)} <file>`,
  );
  return { ...done(result), notes };
}

export async function saveJob(call: Call, from?: number): Promise<Outcome> {
  const [name, ...assignments] = call.request.args;
  const store = new JobStore(call);
  const logFile = store.rowLogOf(name);
  const example = assignmentsIn(assignments);
  const empty = [...example].find(([, value]) => !value);
  if (empty)
    throw new AgentError(
      text`The job was not saved: ${quoted(empty[0])} has no value to look for. Take a row that fills every column as the example.`,
    );

  const steps = withFoundRecords(withStartPage(exampleSteps(call, from)), example);
  const job = jobFrom(call, name, steps, example);
  const numbers = steps.map(({ number }) => number);
  refuseIfOnlyForExample(job, numbers);
  const exampleAt = steps[job.steps.findLastIndex(usesParameter)].at;
  return withJobLock(store, name, async () => {
    const earlier = store.find(name);
    const log = new RowLog(logFile);
    if (earlier) refuseOtherColumns(earlier, job, log, exampleAt);
    const answer = answerOf(steps.map(({ effect }) => effect));
    // The example is logged first, so that no job exists which would send it again.
    store.prepare(name);
    log.recordExample(keyOf(example), exampleAt, { outcome: 'done', ...answer });
    store.save(job);
    return resultOf(job, earlier !== undefined);
  });
}
