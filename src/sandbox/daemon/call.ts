import type { Caller } from '../../contract/caller';
import type { Redact } from '../../contract/redact';
import type { Command } from '../command/command-line';
import type { Deployment } from '../session/deployment';
import type { Guard } from './guard';
import type { Stock } from './internals/boot';
import type { Step } from './internals/step';
import type { Keeper } from './keeper';
import type { Tab } from './tab';
import type { Tabs } from './tabs';

/** One daemon's browser, shared by all of its commands. */
export interface Browser {
  name: string;
  stock: Stock;
  tabs: Tabs;
  keeper: Keeper;
  guard?: Guard;
  redact: Redact;
  /** The `state` objects of `run-code`, by agent or by shared name. */
  states: Map<string, Record<string, unknown>>;
  /** Whether video can be recorded now. */
  hasFfmpeg(): boolean;
}

/** One command, from one agent. */
export interface Call {
  browser: Browser;
  command: Command;
  caller: Caller;
  deployment: Deployment;
  cwd: string;
  /** Aborts when the client goes away or the deadline passes. */
  signal: AbortSignal;
  /** Told to the agent after the result. */
  notes: string[];
}

export interface StepCall extends Call {
  step: Step;
}

export interface TabCall extends StepCall {
  tab: Tab;
}
