/** `job-run`: runs a job for each row that has not been sent yet. */
import { AgentError } from '../../shared/text/errors';
import { print } from '../../shared/text/print';
import { joined, lines, text, word, type Wording } from '../../shared/text/text';
import type { Call } from '../actions/call';
import { cliFor } from '../command/errors';
import { done, type Outcome, resultSection } from '../command/outcome';
import { type Job, JobStore, parametersOf } from '../session/jobs';
import { deadlineMs } from '../system/deadlines';
import { requireApproval } from './approval';
import { withJobLock } from './lock';
import { rowName, summaryOf, writeReport } from './report';
import { canBeRetried, isUntried, type LoggedRow, mayBeSaved, RowLog, rowsToRun } from './row-log';
import { type Input, inputOf } from './rows';
import { type RowFailure, type RunContext, runRow } from './run-row';

const MAX_FAILURES_IN_A_ROW = 3;
/** The host's timeout for a shell call that names none. */
const DEFAULT_SHELL_TIMEOUT_MS = 600_000;
/** Time for an unusually slow row, and for the report. */
const DEADLINE_MARGIN_MS = 20_000;
const PROGRESS_EVERY_MS = 10_000;

export interface RunOptions {
  again?: boolean;
  sheet?: string;
}

/** Why rows are left. */
type Ending = { cause: 'time' } | { cause: 'failures'; row: LoggedRow; failure: RowFailure };

function stopTimeOf({ endsAt }: Call, startedAt: number): number {
  const shellMs = Number.isFinite(endsAt) ? endsAt - startedAt : DEFAULT_SHELL_TIMEOUT_MS;
  const allowedMs = Math.min(shellMs, deadlineMs('JOB'));
  return startedAt + allowedMs - Math.min(DEADLINE_MARGIN_MS, allowedMs / 4);
}

async function runRows(
  context: RunContext,
  rows: LoggedRow[],
  stopsAt: number,
): Promise<Ending | undefined> {
  const { call } = context;
  let slowestMs = 0;
  let failuresInARow = 0;
  let printedAt = Date.now();
  let hasPrinted = false;
  for (const [index, row] of rows.entries()) {
    call.signal.throwIfAborted();
    const startedAt = Date.now();
    if (startedAt + slowestMs > stopsAt) return { cause: 'time' };
    if (startedAt - printedAt >= PROGRESS_EVERY_MS && call.request.format === 'text') {
      // A crash or a kill of the call leaves only these lines to tell the agent how to go on.
      if (!hasPrinted)
        call.printEarly(
          call.browser.mask(print(text`If this is cut off, go on with: ${commandToGoOn(call)}`)),
        );
      call.printEarly(`${index} of ${rows.length} rows tried`);
      hasPrinted = true;
      printedAt = startedAt;
    }
    const failure = await runRow(context, row);
    slowestMs = Math.max(slowestMs, Date.now() - startedAt);
    if (failure) failuresInARow += 1;
    else if (row.attempt?.outcome === 'done') failuresInARow = 0;
    const hasFailedOften = failuresInARow >= MAX_FAILURES_IN_A_ROW && index < rows.length - 1;
    if (failure && (failure.stop || hasFailedOften)) return { cause: 'failures', row, failure };
  }
  return undefined;
}

/** Without `--again`, which an unfinished repetition does not need, and which a finished one must not get. */
function commandToGoOn({ request, browser }: Call): Wording {
  const { sheet } = request.flags;
  const words = [...request.args, ...(sheet ? [`--sheet=${sheet}`] : [])].map(word);
  return text`${cliFor(browser.name)} job-run ${joined(words, ' ')}`;
}

function errorForEnding(call: Call, job: Job, input: Input, ending: Ending): AgentError {
  const goOn = commandToGoOn(call);
  if (ending.cause === 'time')
    return new AgentError(
      text`Stopped before the call's time ran out.`,
      text`To go on, run: ${goOn}`,
    );
  const { row, failure } = ending;
  const { stop, finding } = failure;
  const where = rowName(row, input);
  if (stop instanceof AgentError) return stop;
  if (stop === 'login lost')
    return new AgentError(
      text`Stopped at ${where}, since the site asks for a sign-in.`,
      text`Sign in, and then go on with: ${goOn}`,
    );
  if (!stop)
    return new AgentError(
      lines([text`Stopped at ${where}, the third row in a row to fail.`, finding]),
      text`Find the cause first. To go on with the rows that are not run, run: ${goOn}`,
    );
  const values = parametersOf(job).map((name) => word(`${name}=${row.values.get(name)}`));
  const check =
    row.attempt && mayBeSaved(row.attempt) ? text` Check first how much of it is saved.` : text``;
  return new AgentError(
    lines([text`Stopped at ${where}, since the page is not as it was in the example.`, finding]),
    lines([
      text`Do that row by hand, from its first step.${check} Then run: ${cliFor(call.browser.name)} job-save ${word(job.name)} ${joined(values, ' ')}`,
      text`And go on with: ${goOn}`,
    ]),
  );
}

function errorForRows(call: Call, job: Job, rows: LoggedRow[]): AgentError | undefined {
  const left = rows.filter(({ attempt }) => attempt?.outcome !== 'done');
  if (!left.length) return undefined;
  const next = [
    ...(left.some(canBeRetried)
      ? [text`Once the refused rows or their cause are mended, run: ${commandToGoOn(call)}`]
      : []),
    ...(left.every(canBeRetried)
      ? []
      : [
          text`Only for a row that is known to be missing, run: playwright-cli job-run ${word(job.name)} --again <column>=<value>...`,
        ]),
  ];
  const count = left.length === 1 ? text`1 row needs` : text`${left.length} rows need`;
  return new AgentError(text`${count} attention.`, lines(next));
}

export async function runJob(outer: Call, { again = false, sheet }: RunOptions): Promise<Outcome> {
  const startedAt = Date.now();
  const [name, ...args] = outer.request.args;
  const store = new JobStore(outer);
  // A wrong name leaves no lock behind.
  store.get(name);
  return withJobLock(store, name, async (lockLost) => {
    const call = { ...outer, signal: AbortSignal.any([outer.signal, lockLost]) };
    const job = store.get(name);
    const input = await inputOf(call, job, args, sheet);
    const log = new RowLog(store.rowLogOf(name));
    log.chooseRepetition(input.rows, again);
    const rows = log.lookUp(input.rows);
    const toRun = rowsToRun(rows);
    const { file } = input;
    const approved = requireApproval(call, {
      job,
      rows: toRun,
      file,
      repetitionId: log.repetitionId,
    });

    const ending = await runRows({ call, job, log, approved }, toRun, stopTimeOf(call, startedAt));
    if (!rows.some(isUntried)) log.finishRepetition();
    const report = writeReport(call, job, input, rows);
    const error = ending ? errorForEnding(call, job, input, ending) : errorForRows(call, job, rows);
    const isPassedOn = ending?.cause === 'failures' && ending.failure.stop === error;
    const goOn = isPassedOn
      ? [
          text`Stopped at ${rowName(ending.row, input)}. Afterwards, go on with: ${commandToGoOn(call)}`,
        ]
      : [];
    const summary = summaryOf(job, input, rows, { startedAt, report });
    return { ...done(resultSection(...summary)), notes: [...goOn, ...input.notes], error };
  });
}
