/** A browser's actions since it was opened. They are a file, so that they outlast its hibernation. */
import { appendFileSync } from 'node:fs';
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

export function stepsOf(session: Session): Step[] {
  const stepIn = (line: string): Step[] => {
    try {
      return [JSON.parse(line) as Step];
    } catch {
      // A crash or a full disk has cut it.
      return [];
    }
  };
  return (readText(session.file('steps.jsonl')) ?? '').split('\n').flatMap(stepIn);
}

export function addStep(session: Session, step: Step): void {
  appendFileSync(session.file('steps.jsonl'), `\n${JSON.stringify(step)}`, { mode: 0o600 });
}

const MAX_SHOWN = 200;
const MAX_AT_ONCE = 8;

/** The next few for a viewer, who sees only the latest of very many. */
export function shownStepsAfter(steps: Step[], number = 0): ShownStep[] {
  const news = steps.slice(-MAX_SHOWN).filter((step) => step.number > number);
  return news.slice(0, MAX_AT_ONCE).map((step) => omit(step, ['agent', 'isFirst', 'replay']));
}
