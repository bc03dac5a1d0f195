import type { Caller } from '../../shared/protocol/caller';
import type { Outcome } from '../command/outcome';
import type { Command } from '../command/parse';
import type { Deployment } from '../session/deployment';
import type { Launch, Session } from '../session/session';
import type { Output } from '../session/wire';

/** The caller of a command, and the settings that apply to it. */
export interface Requester {
  /** Prints lines while the command still runs. Without it, they come with the final output. */
  printEarly?(lines: string): void;
  deployment: Deployment;
  settingsFile: string;
  caller: Caller;
}

/** One command, for one browser. */
export interface Invocation extends Requester, Command {
  session: Session;
}

/** Output that the daemon has already rendered and written to the journal. */
export interface Relayed {
  relayed: Output;
}

export type RunnerResult = Outcome | Relayed;

/**
 * Starts a browser and sends it commands: through our daemon, or through stock's client when the
 * installed CLI version does not support our daemon.
 */
export interface BrowserRunner {
  /** Whether a hibernating or crashed browser can be restarted with its login. */
  wakesBrowsers: boolean;
  /** Whether a person can watch the browser. */
  hasLiveView: boolean;
  /** Starts a browser ahead of the first `open`, if that is supported and likely to be used. */
  startSpare(requester: Requester, session: Session): Promise<void>;
  /** Starts the session's browser on a blank page. */
  start(requester: Requester, session: Session, launch: Launch): Promise<unknown>;
  /** Runs `open`. Without `launch`, reuses the browser that is already open. */
  open(invocation: Invocation, launch?: Launch): Promise<RunnerResult>;
  attach(invocation: Invocation, launch: Launch): Promise<RunnerResult>;
  /** Restarts the browser with its login, and then runs the command. */
  restart(invocation: Invocation): Promise<RunnerResult>;
  /** Runs a command in the open browser. */
  send(invocation: Invocation): Promise<RunnerResult>;
  /** Closes a sub-agent's tabs. Resolves to the result's text. */
  closeOwnTabs(invocation: Invocation): Promise<string>;
}
