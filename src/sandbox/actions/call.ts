import type { Frame, Locator } from 'playwright-core';
import type { Caller } from '../../shared/protocol/caller';
import type { Settings } from '../../shared/protocol/settings';
import type { StepProblem } from '../../shared/protocol/steps';
import type { AgentError } from '../../shared/text/errors';
import type { Browser } from '../browser/browser';
import { Lease } from '../browser/tabs/lease';
import { Tab } from '../browser/tabs/tab';
import type { Flags, FlagValues } from '../command/declaration';
import type { Section } from '../command/outcome';
import type { Command } from '../command/parse';
import type { CommandRequest } from '../command/request';
import type { ElementFacts, Point } from '../in-page/protocol/reading';
import type { Deployment } from '../session/deployment';
import type { Hold } from '../session/questions';
import type { Effect, UsedRecord } from '../session/steps';
import { type StockOutcome, StockTools } from '../stock/runtime/tools';

/** What the daemon gives a verb, and what it gets back. */

/** The yes with which a held command is run again. */
export interface Approval {
  hold: Pick<Hold, 'fingerprint' | 'coversCommand'>;
  isUsed: boolean;
}

/** A step of a job, with a row's values in place. */
export type StepRequest = Pick<CommandRequest, 'verb' | 'args' | 'flags' | 'stockFlags'>;

export interface StepOptions {
  /** What the step did in the job's example, and the values that have changed since. */
  expected?: { example: Effect; values: [example: string, actual: string][] };
  /** The user has approved the job, so no press in this step is held. */
  isApproved?: boolean;
}

export interface StepResult {
  error?: AgentError;
  problem?: StepProblem;
  effect: Effect;
  record?: UsedRecord;
  /** The action reached the page, whether or not the step then failed. */
  hasRun: boolean;
  hasWaitingWrite: boolean;
}

/** Lets a verb run other commands. */
export interface StepRunner {
  /** Throws for a command line that is not valid. */
  parse(words: string[]): Command;
  /** Prints nothing, and never rejects for a step that fails. */
  run(step: StepRequest, options?: StepOptions): Promise<StepResult>;
}

/** One command from one agent, as the daemon has it. */
export interface Call<Declared extends Flags = Flags> {
  browser: Browser;
  request: Omit<CommandRequest, 'flags'> & { flags: FlagValues<Declared> };
  caller: Caller;
  settings: Settings;
  deployment: Deployment;
  cwd: string;
  /** Present when a held command is run again. */
  approval?: Approval;
  /** Aborts when the client goes away, the run is cancelled or the deadline passes. */
  signal: AbortSignal;
  /** When the host will end the shell call, if the agent has set a time. */
  endsAt: number;
  /** Prints lines at once. They must have been masked. */
  printEarly(lines: string): void;
  steps: StepRunner;
}

export interface BrowserCall<Declared extends Flags = Flags> extends Call<Declared> {
  stock: StockTools;
}

/** How a command names an element, once a query or a point has been turned into a ref. */
export interface Target {
  /** A ref, or a selector for stock to read. */
  selector: string;
  /** Where to point within the element, if not at its middle. */
  position?: Point;
  /** The argument that it was made of. */
  argument?: string;
  /** The words by which it was found, where they are its content and not its name. */
  words?: string;
}

/** An element that one of a command's arguments has named. */
export interface Touched extends ElementFacts, Pick<Target, 'argument' | 'position'> {
  /** Playwright's locator for it. */
  code: string;
  /** For a field that was given a value. `id` is its control's. */
  field?: { id: number; value: string; isPassword: boolean; isSecret: boolean };
}

/** What a verb reports while it runs, so that its step can be replayed. */
export interface StepRecorder {
  /** Call it before acting on the element, since the action may remove its record. It never throws. */
  nameTarget(call: TabCall, element: Touched & { frame: Frame; locator: Locator }): Promise<void>;
  /** For a command that partly failed: the arguments that took effect. */
  keepOnly(args: string[]): void;
  /** For a read that has pressed the control that leads to the next page. */
  notePageTurn(target: string, code: string): void;
}

export interface TabCall<Declared extends Flags = Flags> extends BrowserCall<Declared> {
  tab: Tab;
  lease: Lease;
  /** For each argument, what it points at if it is a target. */
  targets: Target[];
  /** What the command has acted on so far. */
  touched: Touched[];
  recorder?: StepRecorder;
  /** What it is about to enter from a file. A card shows it, and a yes is bound to it. */
  entering?: [label: string, value: string][];
  /** Sets what is printed if a held navigation stalls the command before it can answer. */
  noteProgress?(sections: Section[]): void;
  /** The request before its targets were resolved. */
  typedRequest: CommandRequest;
  /** The whole URL that the verb's `urlToVisit` means, which the policy has let pass. */
  url?: string;
}

export interface ActionOutcome extends StockOutcome {
  /** Checks the effect once the page has settled. What it resolves to replaces this outcome. */
  check?(): Promise<StockOutcome>;
  /** The verb has waited for what it set off. */
  isSettled?: boolean;
  /** What has come into view is news. */
  hasScrolled?: boolean;
}

/** Resolves to the value of `work`, or to nothing if a dialog opens first. */
export async function unlessModal<T>(
  { stock }: TabCall,
  work: () => Promise<T>,
): Promise<T | undefined> {
  let value: T | undefined;
  await stock.unlessModal(async () => {
    value = await work();
  });
  return value;
}
