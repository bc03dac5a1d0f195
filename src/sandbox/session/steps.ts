/** A browser's actions since it was opened. They are a file, so that they outlast its hibernation. */
import { appendFileSync, closeSync, existsSync, fstatSync, openSync, readSync } from 'node:fs';
import { difference, omit, takeWhile } from 'es-toolkit';
import type { ViewRequest } from '../../shared/protocol/live-view';
import type { ShownStep } from '../../shared/protocol/steps';
import { readText } from '../system/files';
import { Session } from './session';

/** The person's typed password, which a script takes from its environment. */
export interface Variable {
  variable: string;
  /** The rest of a word that has the password inside it. */
  before?: string;
  after?: string;
}

/** A write is cut after this many fields. */
export const MAX_EFFECT_FIELDS = 1_000;

export interface EffectWrite {
  method: string;
  url: string;
  /** Those of its body, and then those of its query. */
  fields: [name: string, value: string][];
  /** Absent if no answer came. */
  status?: number;
  /** It went to another site with nothing that was typed, as analytics do. */
  isThirdParty?: boolean;
}

/** What a step's action did, with its own values. Secrets and passwords are masked. */
export interface Effect {
  writes: EffectWrite[];
  /** What the page said afterwards, with one line for each message. */
  message?: string;
  /** The new address, if the page moved. */
  url?: string;
}

/** How to do a step again. */
export interface Replay {
  /** A whole command line, with the verb first. */
  words: (string | Variable)[];
  code: string[];
  effect: Effect;
  /** The tab's address before the step. */
  startUrl?: string;
}

export interface Step extends ShownStep {
  agent: string;
  /** The agent's browser starts anew with this one. */
  isFirst?: boolean;
  /** Absent for a step that failed, or that leaves nothing to do. */
  replay?: Replay;
  /** Why a step that happened has no safe replay. Such a step has no `replay`. */
  cannotReplay?: string;
  /** A job ran it, and it is recorded for the live view only. */
  isOfJob?: boolean;
  /** The command line of a step that stopped partway through a file. The next step may enter the rest. */
  unfinished?: Replay['words'];
  /** Its writes that wait for approval, and whether they were about rows that were ticked. */
  held?: { ids: string[]; hasTickedRows: boolean };
  /** For a `confirm`: the writes that it sent, and their effect, which belongs to the step that was held. */
  approved?: { ids: string[]; effect: Effect };
}

function stepIn(line: string): Step[] {
  try {
    const step = JSON.parse(line) as Step;
    // Earlier releases stored no effect.
    if (step.replay) step.replay.effect ??= { writes: [] };
    return [step];
  } catch {
    // It was cut by a crash, by a full disk, or by reading only the end of the file.
    return [];
  }
}

export function stepsOf(session: Session): Step[] {
  return (readText(session.file('steps.jsonl')) ?? '').split('\n').flatMap(stepIn);
}

function withEffect(step: Step, later: Effect): Step {
  if (!step.replay) return step;
  const earlier = step.replay.effect;
  const effect = {
    writes: [...earlier.writes, ...later.writes],
    message: later.message,
    url: later.url ?? earlier.url,
  };
  return { ...step, replay: { ...step.replay, effect } };
}

/** Gives each held step the effects of the `confirm`s that sent its writes. `held` keeps those that never left. */
function withApprovals(steps: Step[]): Step[] {
  const result: Step[] = [];
  for (const step of steps) {
    const { ids = [], effect } = step.approved ?? {};
    if (!effect) {
      result.push(step);
      continue;
    }
    for (const [index, each] of result.entries()) {
      if (!each.held?.ids.some((id) => ids.includes(id))) continue;
      // The answer to one write may set off the next.
      const left = [...difference(each.held.ids, ids), ...(step.held?.ids ?? [])];
      const held = left.length ? { ...each.held, ids: left } : undefined;
      result[index] = { ...withEffect(each, effect), held, approved: step.approved };
    }
  }
  return result.filter(({ replay, cannotReplay }) => replay ?? cannotReplay);
}

function blocked(step: Step, cannotReplay: string): Step {
  return { ...step, replay: undefined, cannotReplay };
}

/** What is left of a step whose writes were not approved. `next` is the step after it. */
function remainsOf(step: Step, next: Step | undefined): Step[] {
  const { replay, verb, held, approved } = step;
  if (approved) return [blocked(step, 'Only some of its writes were approved.')];
  if (replay?.words.includes('--submit')) {
    const words = replay.words.filter((word) => word !== '--submit');
    const code = replay.code.filter((line) => !line.includes(`press('Enter')`));
    return [{ ...step, replay: { ...replay, words, code, effect: { writes: [] } } }];
  }
  if (!next || /^(goto|reload)$/.test(next.verb)) return [];
  if (held?.hasTickedRows)
    return [
      blocked(
        step,
        'It was not approved, and a later step might act on the rows that were ticked for it.',
      ),
    ];
  const hasSetOthers = verb === 'fill-form' && (replay?.words.length ?? 0) > 3;
  return hasSetOthers ? [blocked(step, 'It set some fields, but its write was not approved.')] : [];
}

function withoutRefused(steps: Step[]): Step[] {
  return steps.flatMap((step, index) => {
    const next = steps.at(index + 1);
    if (step.held) return remainsOf(step, next);
    // Without its answer, the dialog that this step opened would stay open.
    return next?.held && !next.approved && next.verb === 'dialog-accept' ? [] : step;
  });
}

/** A `fill-rows` that stopped and went on at once is replayed as one command, from its first line. */
function withResumedJoined(steps: Step[]): Step[] {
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

/**
 * The agent's steps since `open`, each with `replay` or `cannotReplay`.
 * They are numbered from 1, as `steps` prints them.
 */
export function replayableSteps(session: Session, agent: string): Step[] {
  const own = stepsOf(session).filter((step) => step.agent === agent);
  const start = own.findLastIndex(({ isFirst, replay }) => isFirst && replay);
  const steps = withoutRefused(withResumedJoined(withApprovals(own.slice(Math.max(start, 0)))));
  return steps.map((step, index) => ({ ...step, number: index + 1 }));
}

/** `PASSWORD`, `PASSWORD_2` and so on, less those that the recorded steps have already. */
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

export function addStep(session: Session, step: Step): void {
  appendFileSync(session.file('steps.jsonl'), `\n${JSON.stringify(step)}`, { mode: 0o600 });
}

/** A viewer starts with the latest of very many steps, and asks for earlier ones. */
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
    'isOfJob',
    'unfinished',
    'held',
    'approved',
  ]);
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
