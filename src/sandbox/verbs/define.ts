import type { Declaration, Flags } from '../command/declaration';
import type { Summary } from '../command/outcome';
import type { RunnerResult, BrowserRunner, Invocation } from '../lifecycle/browser-runner';
import type { Touch } from '../in-page/protocol/press';
import type { StockOutcome } from '../stock/runtime/tools';
import type { Deadline } from '../system/deadlines';
import type { ActionOutcome, BrowserCall, Call, TabCall } from '../actions/call';

interface CommonTraits<Declared extends Flags> extends Declaration<Declared> {
  /**
   * What the launcher does, for a verb that starts, ends or needs no browser. Such a verb reaches
   * `run` only if this hands it to the runner.
   */
  launch?(invocation: Invocation, runner: BrowserRunner): Promise<RunnerResult>;
  /** Without an open browser, the launcher opens one first. */
  startsBrowser?: boolean;
  /** Printed before the result, or before the error. */
  summary?(call: Call<Declared>): Summary;
  /** `COMMAND` by default. Its `--timeout` is added. */
  deadline?: Deadline;
  /** Names what it sets. The latest command for each name is run again on a new page or browser. */
  setting?(request: Call<Declared>['request']): string;
  /** It starts a recording, which this verb ends. Hibernation then runs that verb first. */
  recordsUntil?: string;
  /** It touches no page, so it runs while a person has control too. */
  runsBesidePerson?: boolean;
  /** Its file holds the browser's cookies, which the agent is told. */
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
  /** What the agent typed. It is checked before a tab is opened for it. */
  urlToVisit?(call: Call<Declared>): string | undefined;
  /** Whether the action ought to show something, so that seeing nothing yet is a reason to wait. */
  expectsEffect?(request: Call<Declared>['request']): boolean;
  /** Its result is a value. An unchanged page is not mentioned, and a closed one is a failure. */
  returnsValue?: boolean;
  /** Its result shows the page, so the agent has seen it after a reload. */
  showsPage?: boolean;
  /** Whether it may run on a page that was reloaded unseen: it sends nothing, and its answer stays true. */
  runsOnUnseenPage?(request: Call<Declared>['request']): boolean;
  /** It runs while a dialog is open too. */
  runsBesideDialog?: boolean;
  /** The page may not answer until it has run. */
  releasesPage?: boolean;
  /** It runs the agent's code, which is stopped at the deadline. */
  runsScript?: boolean;
  /**
   * How it reaches the page, for the approval that some actions need. By default an action may
   * change anything. With `nothing`, it needs no yes. With `in steps`, the actions that its `run`
   * calls ask one by one, and input that comes before any of them has asked is held.
   */
  touches?: 'in steps' | 'nothing' | ((request: Call<Declared>['request']) => Touch);
  /** It points at its targets, so one that appears on hover is hovered first. */
  usesPointer?: boolean;
  /** Among several matches for its target, a field is meant. */
  setsField?: boolean;
  /** It resolves its targets by itself, as when one depends on another. */
  resolvesOwnTargets?: boolean;
}

export type Verb<Declared extends Flags = Flags> = BrowserVerb<Declared> | TabVerb<Declared>;

/** Gives `run` the types of the verb's own flags. */
export function defineVerb<Declared extends Flags>(
  verb: Verb<NoInfer<Declared>> & { flags?: Declared },
): Verb {
  return verb as unknown as Verb;
}
