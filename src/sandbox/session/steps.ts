/** The log of a browser's actions since it was opened. It is a file, so it survives hibernation. */
import { appendFileSync, closeSync, existsSync, fstatSync, openSync, readSync } from 'node:fs';
import { omit, takeWhile } from 'es-toolkit';
import type { ViewRequest } from '../../shared/protocol/live-view';
import type { ShownStep } from '../../shared/protocol/steps';
import { readText } from '../system/files';
import { forReplay } from './replay-rules';
import { Session } from './session';
import type { LateEffect, Step } from './step-types';

export type * from './step-types';

/** At most this many fields of a write are stored. */
export const MAX_EFFECT_FIELDS = 1_000;

type LogEntry = Step | LateEffect;

function isStep(entry: LogEntry): entry is Step {
  return !('lateEffectOf' in entry);
}

function parseEntry(line: string): LogEntry[] {
  try {
    const entry = JSON.parse(line) as LogEntry;
    // Earlier releases stored no effect.
    if (isStep(entry) && entry.replay) entry.replay.effect ??= { writes: [] };
    return [entry];
  } catch {
    // The line was cut by a crash, by a full disk, or by reading only the end of the file.
    return [];
  }
}

function withLateEffect(step: Step, { effect, isRejected }: LateEffect): Step {
  return {
    ...step,
    replay: step.replay && { ...step.replay, effect },
    approved: step.approved && { ...step.approved, effect },
    isRejected: isRejected || step.isRejected,
  };
}

function parseSteps(log: string): Step[] {
  const steps: Step[] = [];
  for (const entry of log.split('\n').flatMap(parseEntry)) {
    if (isStep(entry)) {
      steps.push(entry);
      continue;
    }
    const index = steps.findLastIndex(({ number }) => number === entry.lateEffectOf);
    if (index >= 0) steps[index] = withLateEffect(steps[index], entry);
  }
  return steps;
}

export function stepsOf(session: Session): Step[] {
  return parseSteps(readText(session.file('steps.jsonl')) ?? '');
}

/**
 * The agent's steps since `open`, each with `replay` or `cannotReplay`.
 * They are numbered from 1, as `steps` prints them.
 */
export function replayableSteps(session: Session, agent: string): Step[] {
  const own = stepsOf(session).filter((step) => step.agent === agent);
  const start = own.findLastIndex(({ isFirst, replay }) => isFirst && replay);
  const steps = forReplay(own.slice(Math.max(start, 0)));
  return steps.map((step, index) => ({ ...step, number: index + 1 }));
}

/** `PASSWORD`, `PASSWORD_2` and so on, skipping the names that recorded steps already use. */
export function* passwordVariables(session: Session): Generator<string, never> {
  const taken = new Set(variablesIn(stepsOf(session)));
  for (let number = 1; ; number++) {
    const name = number === 1 ? 'PASSWORD' : `PASSWORD_${number}`;
    if (!taken.has(name)) yield name;
  }
}

export function variablesIn(steps: Step[]): string[] {
  const words = steps.flatMap(({ replay }) => replay?.words ?? []);
  return [...new Set(words.flatMap((word) => (typeof word === 'string' ? [] : word.variable)))];
}

export function addToLog(session: Session, entry: LogEntry): void {
  appendFileSync(session.file('steps.jsonl'), `\n${JSON.stringify(entry)}`, { mode: 0o600 });
}

/** The live view starts with this many of the latest steps, and asks for earlier ones as needed. */
export const MAX_SHOWN_STEPS = 200;
/** A backend may cut a long reply. */
const MAX_CHARS_AT_ONCE = 8_000;
const FIRST_READ_BYTES = 256 * 1024;

export function asShown(step: Step): ShownStep {
  return omit(step, [
    'agent',
    'isFirst',
    'replay',
    'cannotReplay',
    'isRejected',
    'isOfJob',
    'unfinished',
    'held',
    'approved',
  ]);
}

/** Reads only as much of the end of the file as it needs. */
export function latestStepsOf(session: Session): ShownStep[] {
  const file = session.file('steps.jsonl');
  if (!existsSync(file)) return [];
  const descriptor = openSync(file, 'r');
  try {
    const { size } = fstatSync(descriptor);
    for (let bytes = FIRST_READ_BYTES; ; bytes *= 2) {
      const end = Buffer.alloc(Math.min(bytes, size));
      readSync(descriptor, end, { position: size - end.length });
      const steps = parseSteps(end.toString());
      if (steps.length >= MAX_SHOWN_STEPS || bytes >= size)
        return steps.slice(-MAX_SHOWN_STEPS).map(asShown);
    }
  } finally {
    closeSync(descriptor);
  }
}

/** Always includes the first step, however long it is. */
function firstThatFit(steps: ShownStep[]): ShownStep[] {
  let chars = 0;
  return takeWhile(steps, (step, index) => {
    chars += JSON.stringify(step).length;
    return index === 0 || chars <= MAX_CHARS_AT_ONCE;
  });
}

/** The next batch of steps for the live view, oldest first. */
export function stepsFor(
  { has, stepsBefore, input }: ViewRequest,
  steps: ShownStep[],
): ShownStep[] {
  if (input) return [];
  if (stepsBefore !== undefined)
    return firstThatFit(steps.filter(({ number }) => number < stepsBefore).reverse()).reverse();
  const latest = steps.slice(-MAX_SHOWN_STEPS);
  return firstThatFit(latest.filter(({ number }) => number > (has?.step ?? 0)));
}

/** Like `stepsFor`, but reads the log of a browser that is still open. */
export function storedStepsFor(request: ViewRequest, session: Session): ShownStep[] {
  const needsAll = request.stepsBefore !== undefined;
  return stepsFor(request, needsAll ? stepsOf(session).map(asShown) : latestStepsOf(session));
}
