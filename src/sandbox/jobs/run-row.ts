/** Runs a job's steps for one row, and logs what became of it. */
import { attempt, union } from 'es-toolkit';
import { AgentError, Failure } from '../../shared/text/errors';
import { clip, print } from '../../shared/text/print';
import { joined, quoted, text, type Wording } from '../../shared/text/text';
import type { Call, StepRequest, StepResult } from '../actions/call';
import { effectMismatch } from '../actions/sent/effects/effect-mismatch';
import { oneLine, type ValuePair } from '../actions/sent/effects/patterns';
import { isSaving, requiredWritesOf } from '../actions/sent/effects/saving-writes';
import type { Tab } from '../browser/tabs/tab';
import type { Job, JobStep } from '../session/jobs';
import type { Effect } from '../session/steps';
import { Allowance } from './allowance';
import type { ApprovedWrites } from './approval';
import { commandOf } from './describe';
import { judgeFailure, maySave, type RanStep, type Stop } from './judge-failure';
import { recordNamesOf } from './record-names';
import type { LoggedRow, RowLog, RowResult } from './row-log';
import { sceneAfter } from './scene';
import { requestFor } from './template';
import { withTicksAsInExample } from './ticks';

const MAX_REASON_CHARS = 400;
const CUT_OFF: RowResult = {
  outcome: 'unknown',
  reason: 'The run was cut off while it was being sent.',
};

export interface RunContext {
  call: Call;
  job: Job;
  log: RowLog;
  approved: ApprovedWrites;
}

/** Why a row that reached the page is not done. */
export interface RowFailure {
  /** The step, and all that it found. */
  finding: Wording;
  stop?: Stop;
}

/** What the page said to a row's last write, and where that led. */
export function answerOf(effects: Effect[]): Pick<RowResult, 'answer' | 'address'> {
  const fromLastWrite = effects.slice(
    Math.max(
      effects.findLastIndex((effect) => requiredWritesOf(effect).length),
      0,
    ),
  );
  return {
    answer: fromLastWrite.find(({ message }) => message)?.message?.replaceAll('\n', ' '),
    address: fromLastWrite.find(({ url }) => url)?.url,
  };
}

/** Going to another fragment of the current page would not load it again. */
async function loadStartPage(
  { browser, caller, steps }: Call,
  request: StepRequest,
): Promise<StepResult> {
  const load = async (each: StepRequest): Promise<StepResult> => {
    const result = await steps.run(each);
    const isAskedToStay = browser.tabs
      .current(caller.agent)
      ?.state.modals.some(({ asksToStay }) => asksToStay);
    return isAskedToStay ? steps.run(each) : result;
  };
  if (request.args[0].includes('#')) await load({ ...request, args: ['about:blank'] });
  return load(request);
}

/** Without the advice on what to run next, which is out of date once the next row has started. */
function causeOf(error: AgentError): string {
  if (error instanceof Failure) return print(error.cause);
  return print(error.text).replace(/\s*(Run|Try|To see[^:\n]*)[^\n]*playwright-cli[^\n]*/g, '');
}

class RowRun {
  private readonly ran: RanStep[] = [];
  private readonly pairs: ValuePair[];
  private readonly allowance: Allowance;
  private isLogged = false;

  constructor(
    private readonly context: RunContext,
    private readonly row: LoggedRow,
  ) {
    const { call, job } = context;
    const values = withTicksAsInExample(job, row.values);
    this.pairs = job.example.map(([name, value]) => [value, values.get(name) ?? '']);
    this.allowance = new Allowance(call, { example: new Map(job.example), row: values });
  }

  run(requests: (StepRequest | undefined)[]): Promise<RowFailure | undefined> {
    const { job, log } = this.context;
    return this.allowance.during(async () => {
      for (const [index, step] of job.steps.entries()) {
        const request = requests[index];
        if (!request) continue;
        const { error, effect } = await this.runStep(step, request);
        const names = recordNamesOf(this.ran);
        const mismatch = error ? undefined : effectMismatch(step.effect, effect, this.pairs, names);
        const problem = error ?? (mismatch && new AgentError(mismatch));
        if (problem) return this.fail(index, problem);
      }
      log.record(this.row, { outcome: 'done', ...answerOf(this.ran.map(({ effect }) => effect)) });
      return undefined;
    });
  }

  private logAsStarted(): void {
    if (!this.isLogged) this.context.log.record(this.row, CUT_OFF);
    this.isLogged = true;
  }

  private async runStep(step: JobStep, request: StepRequest): Promise<StepResult> {
    const { call, job, approved } = this.context;
    if (maySave(job, step)) this.logAsStarted();
    this.allowance.add(approved?.get(step));
    const result =
      step === job.steps[0]
        ? await loadStartPage(call, request)
        : await call.steps.run(request, {
            expected: { example: step.effect, values: this.pairs },
            isApproved: approved !== undefined,
          });
    if (result.effect.writes.some(isSaving)) this.logAsStarted();
    this.ran.push({ ...result, step });
    return result;
  }

  private async fail(index: number, problem: AgentError): Promise<RowFailure> {
    const { call, job, log } = this.context;
    const last = this.ran[this.ran.length - 1];
    const scene = await sceneAfter(call, last, [...recordNamesOf(this.ran), ...this.pairs]);
    const { stop, ...verdict } = judgeFailure(job, this.ran, scene);
    const safe = (words: string): string =>
      clip(oneLine(call.browser.typed.hidePasswords(call.browser.mask(words))), MAX_REASON_CHARS);
    const reason = safe(`Step ${index + 1}: ${causeOf(problem)}`);
    // Before the step has run, what the page says is not about the row.
    const complaints = last.hasRun ? union(scene.complaints, scene.fieldErrors) : [];
    log.record(this.row, { ...verdict, reason, answer: safe(complaints.join(' ')) || undefined });

    const said = complaints
      .filter((each) => !problem.message.includes(each))
      .map((each) => quoted(each));
    const saying = said.length ? text`\nThe page says: ${joined(said, ', ')}` : text``;
    return {
      stop,
      finding: text`Step ${index + 1} (${commandOf(last.step)}): ${problem.text}${saying}`,
    };
  }
}

/** Popups would pile up, and the next row must start on the tab that this one did. */
async function returnToTab(
  { browser: { tabs }, caller }: Call,
  start: Tab,
  before: Set<Tab>,
): Promise<void> {
  for (const tab of tabs.open.filter((each) => !before.has(each) && each.owner === caller.agent))
    await tabs.close(caller.agent, tab);
  if (tabs.current(caller.agent) !== start) tabs.trails.select(caller.agent, start);
}

/** Resolves to undefined if the row is done, or was refused before it reached the page. */
export async function runRow(context: RunContext, row: LoggedRow): Promise<RowFailure | undefined> {
  const { call, job, log } = context;
  const [error, requests] = attempt(() => job.steps.map((step) => requestFor(step, row.values)));
  if (!requests) {
    if (!(error instanceof AgentError)) throw error;
    log.record(row, { outcome: 'refused', reason: call.browser.mask(error.message) });
    return undefined;
  }
  const { tabs } = call.browser;
  const [before, start] = [new Set(tabs.open), tabs.current(call.caller.agent)];
  const failure = await new RowRun(context, row).run(requests);
  // After a stop, the agent needs the tabs as they are.
  if (start && !start.closed && !failure?.stop) await returnToTab(call, start, before);
  return failure;
}
