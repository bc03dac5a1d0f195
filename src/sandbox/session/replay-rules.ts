/** Turns the log of what an agent did into the steps that a replay should take. No I/O. */
import { difference } from 'es-toolkit';
import type { Effect, Step, Variable } from './step-types';

function withAddedEffect(step: Step, later: Effect): Step {
  if (!step.replay) return step;
  const earlier = step.replay.effect;
  const effect = {
    writes: [...earlier.writes, ...later.writes],
    message: later.message,
    url: later.url ?? earlier.url,
    isPending: earlier.isPending ?? later.isPending,
  };
  return { ...step, replay: { ...step.replay, effect } };
}

/**
 * Merges each `confirm` into the step whose writes it sent. Afterwards, `held` lists only the writes
 * that were never sent.
 */
function mergeApprovals(steps: Step[]): Step[] {
  const result: Step[] = [];
  for (const step of steps) {
    const { approved, isRejected } = step;
    if (!approved) {
      result.push(step);
      continue;
    }
    for (const [index, earlier] of result.entries()) {
      if (isRejected || !earlier.held?.ids.some((id) => approved.ids.includes(id))) continue;
      // The response to one write may trigger another, which is held in turn.
      const ids = [...difference(earlier.held.ids, approved.ids), ...(step.held?.ids ?? [])];
      const held = ids.length ? { ...earlier.held, ids } : undefined;
      result[index] = { ...withAddedEffect(earlier, approved.effect), held, approved };
    }
  }
  return result.filter(({ replay, cannotReplay }) => replay ?? cannotReplay);
}

/** A `fill-rows` that stopped and was resumed at once becomes one command, from its first line. */
function joinResumed(steps: Step[]): Step[] {
  const result: Step[] = [];
  const isStartLine = (word: string | Variable): boolean =>
    typeof word === 'string' && word.startsWith('--from-line=');
  for (const step of steps) {
    const stopped = result.at(-1)?.unfinished;
    const words = step.replay?.words ?? step.unfinished ?? [];
    if (!stopped || step.verb !== stopped[0] || words.at(-1) !== stopped.at(-1)) {
      result.push(step);
      continue;
    }
    const [verb, ...rest] = words.filter((word) => !isStartLine(word));
    const whole = [verb, ...stopped.filter(isStartLine), ...rest];
    result[result.length - 1] = step.replay
      ? { ...step, replay: { ...step.replay, words: whole } }
      : { ...step, unfinished: whole };
  }
  return result;
}

function notReplayable(step: Step, cannotReplay: string): Step {
  return { ...step, replay: undefined, cannotReplay };
}

function submits({ replay }: Step): boolean {
  return replay?.words.includes('--submit') ?? false;
}

/** The step sets its fields, and sends nothing. */
function withoutSubmit(step: Step): Step {
  if (!step.replay) return step;
  const words = step.replay.words.filter((word) => word !== '--submit');
  const code = step.replay.code.filter((line) => !line.includes(`press('Enter')`));
  return { ...step, replay: { ...step.replay, words, code, effect: { writes: [] } } };
}

/** What a replay keeps of a step whose writes were not approved. */
function afterRefusal(step: Step, next: Step | undefined): Step[] {
  const { replay, verb, held, approved } = step;
  if (approved) return [notReplayable(step, 'Only some of its writes were approved.')];
  if (submits(step)) return [withoutSubmit(step)];
  if (!next || /^(goto|reload)$/.test(next.verb)) return [];
  if (held?.hasTickedRows) {
    const reason =
      'It was not approved, and a later step might act on the rows that were ticked for it.';
    return [notReplayable(step, reason)];
  }
  const hasSeveralFields = verb === 'fill-form' && (replay?.words.length ?? 0) > 3;
  return hasSeveralFields
    ? [notReplayable(step, 'It set some fields, but its write was not approved.')]
    : [];
}

/** What a replay keeps of a step that the page or its server rejected. */
function afterRejection(step: Step): Step[] {
  if (step.unfinished) return [step];
  return submits(step) || step.verb === 'fill-form' ? [withoutSubmit(step)] : [];
}

function dropUnsaved(steps: Step[]): Step[] {
  return steps.flatMap((step, index) => {
    const next = steps.at(index + 1);
    if (step.held) return afterRefusal(step, next);
    if (step.isRejected) return afterRejection(step);
    // If the answer to a dialog is dropped, the step that opened the dialog must go too.
    const isNextDropped = next?.held ? !next.approved : next?.isRejected;
    return isNextDropped && next?.verb === 'dialog-accept' ? [] : step;
  });
}

/** Without the example's response, a replay could not tell success from refusal. */
function refuseIfPending(step: Step): Step {
  return step.replay?.effect.isPending
    ? notReplayable(
        step,
        'Its write had no response yet. Wait for the result before the next action.',
      )
    : step;
}

/** Each step that is returned has `replay` or `cannotReplay`. */
export function forReplay(steps: Step[]): Step[] {
  return dropUnsaved(joinResumed(mergeApprovals(steps))).map(refuseIfPending);
}
