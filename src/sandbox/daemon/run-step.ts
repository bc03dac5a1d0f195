/** Runs a job's steps. Each goes through the same pipeline as a command of the agent's. */
import { isEqual, union, unionWith } from 'es-toolkit';
import type { Mask } from '../../shared/secrets/mask';
import { AgentError, Failure } from '../../shared/text/errors';
import { print } from '../../shared/text/print';
import { own, text } from '../../shared/text/text';
import type { Call, StepOptions, StepRequest, StepResult, StepRunner } from '../actions/call';
import { savesSilently } from '../actions/sent/effects/saving-writes';
import { lookBeforeAction } from '../actions/sent/effects/watch';
import { waitForResponses } from '../actions/sent/responses';
import type { Outcome } from '../command/outcome';
import { parseCommandLine } from '../command/parse';
import type { Effect } from '../session/steps';
import { deadlineMs } from '../system/deadlines';
import { valueOr } from '../system/waiting';
import { type Execution, startExecution } from './execution';
import { conclude, type Reporting, runGuarded } from './report';
import { draftOf } from './steps/draft';
import { effectOf } from './steps/effect';
import { problemOf } from './steps/problem';
import { maskedRecord } from './steps/used-record';

/** The error of `fill-form` only counts its fields. Its result says why each failed. */
function errorOf({ error, sections }: Outcome, mask: Mask): AgentError | undefined {
  if (!error || error instanceof Failure) return error;
  const results = sections.filter(({ key }) => key === 'result');
  const items = results.flatMap(({ body }) => print(body, { mask }).split(/^- /m));
  const failed = items.filter((item) => item.includes(': FAILED. '));
  return failed.length ? new AgentError(own(failed.join('').trimEnd())) : error;
}

/** Adds a step's notices and audit data to those of `job-run`. */
function addToOuter({ audit, notices }: Execution, outer: Execution): void {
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

  if (expected && savesSilently(expected.example))
    await lookBeforeAction(call.browser, call.caller.agent);
  const outcome = await runGuarded(execution);
  const { sent, place } = execution;
  // A command may end with "no answer yet", but a row needs the response.
  if (sent && place)
    await waitForResponses(place.tab, sent.writes, deadlineMs('JOB_ANSWER'), call.signal);
  const reading = effectOf(execution, reporting.maskNow(), expected);
  const effect = await valueOr<Effect | undefined>(undefined, deadlineMs('LOOK'), reading);
  await conclude(execution, outcome, reporting, { isOfJob: true });
  addToOuter(execution, outer);

  const { ran } = outcome;
  const error = errorOf(outcome, reporting.maskNow());
  const unread = new Failure('DEADLINE', text`The page could not be read after the step.`);
  return {
    error: effect ? error : (error ?? unread),
    problem: error && problemOf(error),
    effect: effect ?? { writes: [] },
    record: maskedRecord(call.browser, draftOf(execution)?.record, reporting.maskNow()),
    hasRun: ran || Boolean(sent?.writes.length),
    hasWaitingWrite: Boolean(call.browser.writes?.waiting.length),
  };
}

/** `outer` returns the command that runs the steps. */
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
