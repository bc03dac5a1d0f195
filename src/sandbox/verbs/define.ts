import type { Caller } from '../../contract/caller';
import type { Settings } from '../../contract/settings';
import type { Browser } from '../browser/browser';
import type { Lease } from '../browser/lease';
import type { Tab } from '../browser/tab';
import type { Declaration, Flags, FlagValues } from '../command/declaration';
import type { Summary } from '../command/outcome';
import type { Request } from '../command/request';
import type { Answer, Driver, Invocation } from '../driver/driver';
import type { Touch } from '../model/press';
import type { OnlyMatch, Point, Use } from '../model/protocol';
import type { Deployment } from '../session/deployment';
import type { Located } from '../stock/stand-ins';
import type { StockOutcome, StockTools } from '../stock/tools';
import type { Deadline } from '../system/deadlines';
import type { Approval } from './support/approval';

/** One command from one agent, as the daemon has it. */
export interface Call<Declared extends Flags = Flags> {
  browser: Browser;
  request: Omit<Request, 'flags'> & { flags: FlagValues<Declared> };
  caller: Caller;
  settings: Settings;
  place: Deployment;
  cwd: string;
  /** Present when a held command is run again. */
  approval?: Approval;
  /** Aborts when the client goes away or the deadline passes. */
  signal: AbortSignal;
}

export interface BrowserCall<Declared extends Flags = Flags> extends Call<Declared> {
  stock: StockTools;
}

/** Something to act on. */
export interface Target {
  /** A ref, or a selector for stock to read. */
  selector: string;
  /** Where to point within the element, if not at its middle. */
  position?: Point;
  /** The words by which it was found, where they are its content and not its name. */
  words?: string;
  /** Present when it was found while the page was being readied. */
  match?: OnlyMatch & { located: Located };
}

export interface TabCall<Declared extends Flags = Flags> extends BrowserCall<Declared> {
  tab: Tab;
  lease: Lease;
  /** For each argument, what it points at if it is a target. */
  targets: Target[];
  /** The only target, if it was looked for while the page was being readied. */
  earlyTarget?: Promise<Target | undefined>;
  /** The request before its targets were resolved. */
  typedRequest: Request;
  /** The whole URL that the verb's `urlToVisit` means, which the policy has let pass. */
  url?: string;
}

export interface ActionOutcome extends StockOutcome {
  /** Checks the effect once the page has settled. What it resolves to replaces this outcome. */
  check?(): Promise<StockOutcome>;
  /** `check` changes nothing that a look shows, so the page may be looked at meanwhile. */
  checkOnlyReads?: boolean;
}

interface CommonTraits<Declared extends Flags> extends Declaration<Declared> {
  /**
   * What the launcher does, for a verb that starts, ends or needs no browser. Such a verb reaches
   * `run` only if this hands it to the driver.
   */
  launch?(invocation: Invocation, driver: Driver): Promise<Answer>;
  /** Printed before the result, or before the error. */
  summary?(call: Call<Declared>): Summary;
  /** `COMMAND` by default. Its `--timeout` is added. */
  deadline?: Deadline;
  /** Names what it sets. The latest command for each name is run again on a new page or browser. */
  setting?(request: Call<Declared>['request']): string;
  /** It starts a recording, which this verb ends. Hibernation then runs that verb first. */
  recordsUntil?: string;
  /** It stands for the agent's held command, which runs in its place after a yes. */
  runsHeldCommand?: boolean;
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
  /** Whether it does nothing but set one field. page/unheard-edit.ts says what follows from that. */
  onlyEdits?(request: Call<Declared>['request']): boolean;
  /** Its result is a value. An unchanged page is not mentioned, and a closed one is a failure. */
  returnsValue?: boolean;
  /** Its result shows the page, so the agent has seen it after a reload. */
  showsPage?: boolean;
  /** Whether it may run on a page that was reloaded unseen: it sends nothing, and its answer stays true. */
  runsOnUnseenPage?(request: Call<Declared>['request']): boolean;
  /** It runs the agent's code, which is stopped at the deadline. */
  runsScript?: boolean;
  /** It scrolls, so what has come into view is news. */
  movesView?: boolean;
  /**
   * How it reaches the page, for the approval that some actions need. By default an action may
   * change anything. With `itself`, its `run` asks before each step; with `nothing`, it needs no yes.
   */
  touches?: 'itself' | 'nothing' | ((request: Call<Declared>['request']) => Touch);
  /** It goes on where a person has left off, which becomes the agent's current tab. */
  followsPerson?: boolean;
  /** It points at its targets, so one that appears on hover is hovered first. */
  usesPointer?: boolean;
  /** What tells its first target from others of the same name. */
  firstTargetIs?: Use;
  /** Its targets depend on each other, so it resolves each in turn. */
  resolvesOwnTargets?: boolean;
}

export type Verb<Declared extends Flags = Flags> = BrowserVerb<Declared> | TabVerb<Declared>;

/** Gives `run` the types of the verb's own flags. */
export function defineVerb<Declared extends Flags>(
  verb: Verb<NoInfer<Declared>> & { flags?: Declared },
): Verb {
  return verb as unknown as Verb;
}
