import type { Declaration, Flags } from '../command/declaration';
import type { Summary } from '../command/outcome';
import type { RunnerResult, BrowserRunner, Invocation } from '../lifecycle/browser-runner';
import type { Touch } from '../in-page/protocol/press';
import type { StockOutcome } from '../stock/runtime/tools';
import type { Deadline } from '../system/deadlines';
import type { ActionOutcome, BrowserCall, Call, TabCall } from '../actions/call';

interface CommonTraits<Declared extends Flags> extends Declaration<Declared> {
  /**
   * Runs in the launcher, for a verb that starts, ends or needs no browser. `run` is called only if
   * this passes the command to the runner.
   */
  launch?(invocation: Invocation, runner: BrowserRunner): Promise<RunnerResult>;
  /** If no browser is open, the launcher opens one first. */
  startsBrowser?: boolean;
  /** Printed before the result, or before the error. */
  summary?(call: Call<Declared>): Summary;
  /** `COMMAND` by default. The command's `--timeout` is added to it. */
  deadline?: Deadline;
  /**
   * A key for the setting that the command changes. The latest command for each key is replayed on
   * a new page or browser.
   */
  setting?(request: Call<Declared>['request']): string;
  /**
   * For a verb that starts a recording: the verb that stops it, which is run before hibernation.
   */
  recordsUntil?: string;
  /** The verb touches no page, so it may run while a person has control. */
  runsBesidePerson?: boolean;
  /** The verb saves the browser's cookies to a file, so the agent gets a warning. */
  writesLogin?: boolean;
}

export interface BrowserVerb<Declared extends Flags = Flags> extends CommonTraits<Declared> {
  needsTab: false;
  /** By default, stock's command of the same name. */
  run?(call: BrowserCall<Declared>): Promise<StockOutcome>;
}

export interface TabVerb<Declared extends Flags = Flags> extends CommonTraits<Declared> {
  needsTab: true;
  kind: NonNullable<Declaration['kind']>;
  /** By default, stock's command of the same name. Its targets arrive resolved. */
  run?(call: TabCall<Declared>): Promise<ActionOutcome>;
  /** The URL as the agent typed it. It is checked against the policy before a tab is opened. */
  urlToVisit?(call: Call<Declared>): string | undefined;
  /**
   * Whether the action should change the page, so that settling waits longer if nothing has
   * changed.
   */
  expectsEffect?(request: Call<Declared>['request']): boolean;
  /**
   * The verb returns a value. An unchanged page is not mentioned, and a closed one is a failure.
   */
  returnsValue?: boolean;
  /** The result shows the page, so it counts as the agent having seen a reloaded page. */
  showsPage?: boolean;
  /**
   * Whether the command may run on a reloaded page that the agent has not seen. True only if it
   * sends nothing, and its result does not depend on the lost input.
   */
  runsOnUnseenPage?(request: Call<Declared>['request']): boolean;
  /** The verb may run while a dialog is open. */
  runsBesideDialog?: boolean;
  /** The verb unblocks the page, so the page need not be responsive beforehand. */
  releasesPage?: boolean;
  /** The verb runs the agent's code, which is terminated at the deadline. */
  runsScript?: boolean;
  /**
   * The input that the verb sends, which decides whether it needs approval. By default, it may
   * change anything. `nothing` never needs approval. With `in steps`, the actions that `run` calls
   * each check for themselves, and any input sent before the first check is held.
   */
  touches?: 'in steps' | 'nothing' | ((request: Call<Declared>['request']) => Touch);
  /** The verb uses the mouse, so a target that appears only on hover is revealed first. */
  usesPointer?: boolean;
  /** If several elements match the target, a field is preferred. */
  setsField?: boolean;
  /** The verb resolves its own targets, for example because one depends on another. */
  resolvesOwnTargets?: boolean;
}

export type Verb<Declared extends Flags = Flags> = BrowserVerb<Declared> | TabVerb<Declared>;

/** Gives `run` the types of the verb's own flags. */
export function defineVerb<Declared extends Flags>(
  verb: Verb<NoInfer<Declared>> & { flags?: Declared },
): Verb {
  return verb as unknown as Verb;
}
