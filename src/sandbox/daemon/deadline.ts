import { Failure } from '../../shared/text/errors';
import { opensBrowser } from '../../shared/protocol/refusals';
import { own, text } from '../../shared/text/text';
import { done, notice, type Outcome, STILL_LOADING } from '../command/outcome';
import { deadlineMs } from '../system/deadlines';
import { TIMED_OUT, within } from '../system/waiting';
import type { Execution } from './execution';

/** Leaves an `open` time to print its answer before the host's timeout. */
const OPEN_MARGIN_MS = 2_000;
const SHORTEST_OPEN_MS = 200;

function timeLimitMs({ verb, call, receivedAt }: Execution): number {
  if (!opensBrowser(verb.name))
    return deadlineMs(verb.deadline ?? 'COMMAND') + Number(call.request.flags.timeout ?? 0);
  const endsAt = receivedAt + call.caller.openSec * 1000 - OPEN_MARGIN_MS;
  return Math.max(endsAt - Date.now(), SHORTEST_OPEN_MS);
}

/**
 * Runs `work` under the command's deadline. On a timeout or a client disconnect, aborts its
 * Playwright calls and terminates any script of the agent's that is blocking the page.
 */
export async function withDeadline(
  execution: Execution,
  work: (signal: AbortSignal) => Promise<Outcome>,
): Promise<Outcome> {
  const { verb, call } = execution;
  const scriptedTab = verb.needsTab && verb.runsScript ? execution.place?.tab : undefined;
  if (scriptedTab) await within(1_000, scriptedTab.openDevtools());
  call.signal.throwIfAborted();

  const limitMs = timeLimitMs(execution);
  execution.endsAt = Date.now() + limitMs;
  const timeout = new AbortController();
  const signal = AbortSignal.any([call.signal, timeout.signal]);
  const working = call.browser.stock.stoppable(signal, () => work(signal));
  try {
    const outcome = await within(limitMs, working, call.signal);
    if (outcome !== TIMED_OUT) return outcome;
    timeout.abort();
  } finally {
    if (signal.aborted && scriptedTab && !(await scriptedTab.answersWithin(500)))
      await scriptedTab.interrupt('Runtime.terminateExecution');
  }

  if (opensBrowser(verb.name))
    return call.request.flags.quiet ? { ...done(), notes: [STILL_LOADING] } : notice(STILL_LOADING);
  const seconds = Math.round(limitMs / 1000);
  throw new Failure(
    'DEADLINE',
    text`\`${own(verb.name)}\` did not finish within ${seconds} s, and was stopped.`,
  );
}
