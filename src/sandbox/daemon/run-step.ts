/** Runs a job's steps. Each goes through the same pipeline as a command of the agent's. */
import { isEqual, union, unionWith } from 'es-toolkit';
import type { Mask } from '../../shared/secrets/mask';
import { AgentError, Failure } from '../../shared/text/errors';
import { print } from '../../shared/text/print';
import { own, text } from '../../shared/text/text';
import type { Call, StepOptions, StepRequest, StepResult, StepRunner } from '../actions/call';
import type { Outcome } from '../command/outcome';
import { parseCommandLine } from '../command/parse';
import type { Effect } from '../session/steps';
import { deadlineMs } from '../system/deadlines';
import { valueOr, within } from '../system/waiting';
import { type Execution, startExecution } from './execution';
import { conclude, type Reporting, runGuarded } from './report';
import { effectOf } from './steps/effect';
import { problemOf } from './steps/problem';

const REACTION_MS = 2_000;

/** A command reports "no answer yet" and ends, but a row needs the answer. */
async function awaitSlowAnswers({ sent, place, call }: Execution): Promise<void> {
  const pending = sent?.writes.filter(({ result }) => result.state === 'unanswered') ?? [];
  if (!pending.length || !place) return;
  await place.tab
    .withLease(async (lease) => {
      await lease.watchPage(deadlineMs('PAGE_BEFORE'));
      lease.watchNetwork();
      const answers = Promise.all(pending.map(({ ended }) => ended));
      await within(deadlineMs('JOB_ANSWER'), answers, call.signal);
      await lease.letPageReact(REACTION_MS);
    })
    .catch(() => undefined);
}

/** The error of `fill-form` only counts its fields. Its result says why each failed. */
function errorOf({ error, sections }: Outcome, mask: Mask): AgentError | undefined {
  if (!error || error instanceof Failure) return error;
  const results = sections.filter(({ key }) => key === 'result');
  const items = results.flatMap(({ body }) => print(body, { mask }).split(/^- /m));
  const failed = items.filter((item) => item.includes(': FAILED. '));
  return failed.length ? new AgentError(own(failed.join('').trimEnd())) : error;
}

/** The job's command is audited for all that its steps did. */
function passOn({ audit, notices }: Execution, outer: Execution): void {
  outer.notices.push(...notices);
  outer.audit = {
    origins: union(outer.audit.origins, audit.origins),
    blocked: unionWith(outer.audit.blocked, audit.blocked, isEqual),
    logins: unionWith(outer.audit.logins, audit.logins, isEqual),
  };
}

async function runStep(
  outer: Execution,
  reporting: Reporting,
  step: StepRequest,
  { expected, isApproved }: StepOptions,
): Promise<StepResult> {
  const { catalog } = outer;
  const syntax = catalog.syntax(step.verb);
  if (!syntax) throw new AgentError(text`This version of the CLI has no \`${step.verb}\`.`);
  const flags = { ...step.flags, quiet: true };
  const call: Call = {
    ...outer.call,
    request: { ...outer.call.request, ...step, flags, format: 'text' },
    approval: isApproved
      ? { hold: { fingerprint: '', coversCommand: true }, isUsed: true }
      : undefined,
  };
  const execution = startExecution({ verb: catalog.verb(step.verb), syntax, call, catalog });

  const outcome = await runGuarded(execution);
  await awaitSlowAnswers(execution);
  const reading = effectOf(execution, reporting.maskNow(), expected);
  const effect = await valueOr<Effect | undefined>(undefined, deadlineMs('LOOK'), reading);
  await conclude(execution, outcome, reporting, { isOfJob: true });
  passOn(execution, outer);

  const { ran } = outcome;
  const error = errorOf(outcome, reporting.maskNow());
  const unread = new Failure('DEADLINE', text`The page could not be read after the step.`);
  return {
    error: effect ? error : (error ?? unread),
    problem: error && problemOf(error),
    effect: effect ?? { writes: [] },
    hasRun: ran || Boolean(execution.sent?.writes.length),
    hasWaitingWrite: Boolean(call.browser.writes?.waiting.length),
  };
}

/** `outer` gives the command whose steps these are. */
export function stepRunnerFor(outer: () => Execution, reporting: Reporting): StepRunner {
  return {
    parse(words) {
      const { catalog, call } = outer();
      const { cliVersion } = call.deployment.install;
      const parsed = parseCommandLine(words, catalog, { sessionVariable: '', cliVersion });
      if ('outcome' in parsed) throw parsed.outcome.error;
      return parsed;
    },
    run: (step, options = {}) => runStep(outer(), reporting, step, options),
  };
}
