/** The entries of the step log. */
import type { ShownStep } from '../../shared/protocol/steps';

/** Stands for a typed password. A script reads it from this environment variable. */
export interface Variable {
  variable: string;
  /** The text around the password, if it is only a part of an argument. */
  before?: string;
  after?: string;
}

export interface EffectWrite {
  method: string;
  url: string;
  /** The body's fields, followed by the query's. */
  fields: [name: string, value: string][];
  /** Absent if there was no response. */
  status?: number;
  /** It went to another site and carried no typed value, like an analytics request. */
  isThirdParty?: boolean;
}

/** What an action did. Secrets and passwords are masked. */
export interface Effect {
  writes: EffectWrite[];
  /** What the page said afterwards, with one line for each message. */
  message?: string;
  /** The new address, if the page moved. */
  url?: string;
  /** A write that saves is still waiting for its response. */
  isPending?: boolean;
}

/** The record of a list in whose row a step acted. */
export interface UsedRecord {
  /** The cells that may be its name or its code. A search leaves only rows that share one. */
  names: { column: number; text: string; isInEveryRow: boolean }[];
  /** The heading of the column that the step used. */
  usedColumn?: string;
  /** The step's target, as a replay has it. */
  target?: string;
}

/** How to repeat a step. */
export interface Replay {
  /** A whole command line, with the verb first. */
  words: (string | Variable)[];
  code: string[];
  effect: Effect;
  /** The tab's address before the step. */
  startUrl?: string;
  record?: UsedRecord;
}

export interface Step extends ShownStep {
  agent: string;
  /** This step is an `open`, so a replay starts here. */
  isFirst?: boolean;
  /** Absent if the step failed, or if there is nothing to repeat. */
  replay?: Replay;
  /** Why a step that happened has no safe replay. Such a step has no `replay`. */
  cannotReplay?: string;
  /** The page or its server refused to save. Any fields that the step set keep their values. */
  isRejected?: boolean;
  /** A job ran it, and it is recorded for the live view only. */
  isOfJob?: boolean;
  /** The command line of a step that stopped partway through a file. The next step may enter the rest. */
  unfinished?: Replay['words'];
  /** The step's held writes, and whether any rows were ticked when they were made. */
  held?: { ids: string[]; hasTickedRows: boolean };
  /** For a `confirm`: the writes that it sent, and their effect. That effect belongs to the held step. */
  approved?: { ids: string[]; effect: Effect };
}

/** Replaces the effect of an earlier step, whose response or message came late. */
export interface LateEffect {
  /** That step's number. */
  lateEffectOf: number;
  effect: Effect;
  isRejected: boolean;
}
