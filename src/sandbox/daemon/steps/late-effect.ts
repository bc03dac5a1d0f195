/**
 * Completes the record of a step whose response or message came after its command had ended. The
 * page is read again just before the agent's next action, or before the steps are used.
 */
import type { Call } from '../../actions/call';
import type { EffectWatch } from '../../actions/sent/effects/watch';
import type { Browser } from '../../browser/browser';
import { addToLog, type Effect } from '../../session/steps';
import { valueOr } from '../../system/waiting';
import type { Execution } from '../execution';
import { TAB_VERBS } from './draft';

/** A frozen page must not delay the command for long. */
const READ_TIMEOUT_MS = 5_000;

interface IncompleteStep {
  number: number;
  watch: EffectWatch;
}

/** For each browser and agent. */
const incompleteSteps = new WeakMap<Browser, Map<string, IncompleteStep>>();

export function expectLateEffect({ browser, caller }: Call, step: IncompleteStep): void {
  const byAgent = incompleteSteps.get(browser) ?? new Map<string, IncompleteStep>();
  incompleteSteps.set(browser, byAgent.set(caller.agent, step));
}

/** Call it before a command runs. */
export async function recordLateEffect({ verb, call }: Execution): Promise<void> {
  const { browser, caller, request, signal } = call;
  const step = incompleteSteps.get(browser)?.get(caller.agent);
  const usesSteps = /^(steps|job-save)$/.test(verb.name) && !request.flags.check;
  const mayChangePage = verb.needsTab
    ? verb.kind !== 'read' || request.flags.next !== undefined
    : TAB_VERBS.test(verb.name);
  if (!step || !(usesSteps || mayChangePage)) return;

  const { number, watch } = step;
  if (usesSteps) await watch.waitForResponses(signal);
  // An action is not delayed for a message that may never come.
  const isFinal = ({ message }: Effect): boolean => !usesSteps || message !== undefined;
  const reading = watch.poll(() => watch.readAgain(browser.mask), isFinal, signal);
  const effect = await valueOr(undefined, READ_TIMEOUT_MS, reading);
  if (effect)
    addToLog(browser.session, { lateEffectOf: number, effect, isRejected: watch.isRejected });
  if (mayChangePage || !effect?.isPending) incompleteSteps.get(browser)?.delete(caller.agent);
}
