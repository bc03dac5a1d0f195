/** A browser's actions since it was opened. They are a file, so that they outlast its hibernation. */
import { appendFileSync, closeSync, existsSync, fstatSync, openSync, readSync } from 'node:fs';
import { omit } from 'es-toolkit';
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

/** A viewer sees only the latest of very many steps. */
export const MAX_SHOWN_STEPS = 200;
const MAX_AT_ONCE = 8;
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

/** The next few for a viewer. */
export function shownStepsAfter(latest: ShownStep[], number = 0): ShownStep[] {
  return latest.filter((step) => step.number > number).slice(0, MAX_AT_ONCE);
}
