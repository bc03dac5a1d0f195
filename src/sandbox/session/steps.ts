/** A browser's actions since it was opened. They are a file, so that they outlast its hibernation. */
import { appendFileSync, closeSync, existsSync, fstatSync, openSync, readSync } from 'node:fs';
import { omit, takeWhile } from 'es-toolkit';
import type { ViewRequest } from '../../shared/protocol/live-view';
import type { ShownStep } from '../../shared/protocol/steps';
import { readText } from '../system/files';
import { Session } from './session';

/** The person's typed password, which a script takes from its environment. */
export interface Variable {
  variable: string;
}

/** How to do a step again. */
export interface Replay {
  /** The verb comes first. */
  words: (string | Variable)[];
  code: string[];
  /** What the page said afterwards, and a part of its new address. Neither has anything in it that varies. */
  message?: string;
  address?: string;
}

export interface Step extends ShownStep {
  agent: string;
  /** The agent's browser starts anew with this one. */
  isFirst?: boolean;
  /** Absent for a step that failed, or that leaves nothing to do. */
  replay?: Replay;
}

function stepIn(line: string): Step[] {
  try {
    return [JSON.parse(line) as Step];
  } catch {
    // It was cut by a crash, by a full disk, or by reading only the end of the file.
    return [];
  }
}

export function stepsOf(session: Session): Step[] {
  return (readText(session.file('steps.jsonl')) ?? '').split('\n').flatMap(stepIn);
}

/** `PASSWORD`, `PASSWORD_2` and so on, less those that the recorded steps have already. */
export function* passwordVariables(session: Session): Generator<string, never> {
  const taken = new Set(variablesIn(stepsOf(session).flatMap(({ replay }) => replay ?? [])));
  for (let number = 1; ; number++) {
    const name = number === 1 ? 'PASSWORD' : `PASSWORD_${number}`;
    if (!taken.has(name)) yield name;
  }
}

export function variablesIn(replays: Replay[]): string[] {
  const words = replays.flatMap((replay) => replay.words);
  return [...new Set(words.flatMap((word) => (typeof word === 'string' ? [] : word.variable)))];
}

export function addStep(session: Session, step: Step): void {
  appendFileSync(session.file('steps.jsonl'), `\n${JSON.stringify(step)}`, { mode: 0o600 });
}

/** A viewer starts with the latest of very many steps, and asks for earlier ones. */
export const MAX_SHOWN_STEPS = 200;
/** A backend may cut a long reply. */
const MAX_CHARS_AT_ONCE = 8_000;
const FIRST_READ_BYTES = 256 * 1024;

export function asShown(step: Step): ShownStep {
  return omit(step, ['agent', 'isFirst', 'replay']);
}

/** It reads only as much of the file's end as these need. */
export function latestStepsOf(session: Session): ShownStep[] {
  const file = session.file('steps.jsonl');
  if (!existsSync(file)) return [];
  const descriptor = openSync(file, 'r');
  try {
    const { size } = fstatSync(descriptor);
    for (let bytes = FIRST_READ_BYTES; ; bytes *= 2) {
      const end = Buffer.alloc(Math.min(bytes, size));
      readSync(descriptor, end, { position: size - end.length });
      const steps = end.toString().split('\n').flatMap(stepIn);
      if (steps.length >= MAX_SHOWN_STEPS || bytes >= size)
        return steps.slice(-MAX_SHOWN_STEPS).map(asShown);
    }
  } finally {
    closeSync(descriptor);
  }
}

/** At least one, if there is any. */
function firstThatFit(steps: ShownStep[]): ShownStep[] {
  let chars = 0;
  return takeWhile(steps, (step, index) => {
    chars += JSON.stringify(step).length;
    return index === 0 || chars <= MAX_CHARS_AT_ONCE;
  });
}

/** The next few for a viewer, in their order. */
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

/** The same from the file of a browser that is still open. */
export function storedStepsFor(request: ViewRequest, session: Session): ShownStep[] {
  const needsAll = request.stepsBefore !== undefined;
  return stepsFor(request, needsAll ? stepsOf(session).map(asShown) : latestStepsOf(session));
}
