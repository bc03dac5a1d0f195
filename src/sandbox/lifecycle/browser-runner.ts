import type { Caller } from '../../shared/protocol/caller';
import type { Outcome } from '../command/outcome';
import type { Command } from '../command/parse';
import type { Deployment } from '../session/deployment';
import type { Launch, Session } from '../session/session';
import type { Output } from '../session/wire';

/** Who is asking, and with which settings. */
export interface Requester {
  deployment: Deployment;
  settingsFile: string;
  caller: Caller;
}

/** One command, for one browser. */
export interface Invocation extends Requester, Command {
  session: Session;
}

/** The daemon has rendered this outcome, and written it to the journal. */
export interface Relayed {
  relayed: Output;
}

export type RunnerResult = Outcome | Relayed;

/** What drives a browser: our daemon, or stock's client where the installed CLI does not allow that. */
export interface BrowserRunner {
  /** Whether a browser whose processes have ended can be woken. */
  wakesBrowsers: boolean;
  /** Whether a person can watch the browser. */
  hasLiveView: boolean;
  /** Starts a browser that nobody has asked for yet, where that is possible and likely to pay. */
  startSpare(requester: Requester, session: Session): Promise<void>;
  /** Starts the session's browser on a blank page. */
  start(requester: Requester, session: Session, launch: Launch): Promise<unknown>;
  /** Runs an `open`. Without `launch`, it uses the browser that is open already. */
  open(invocation: Invocation, launch?: Launch): Promise<RunnerResult>;
  attach(invocation: Invocation, launch: Launch): Promise<RunnerResult>;
  /** Restarts the browser with its login, and then runs the command. */
  restart(invocation: Invocation): Promise<RunnerResult>;
  /** Runs a command in the open browser. */
  send(invocation: Invocation): Promise<RunnerResult>;
  /** Runs a sub-agent's command to close its tabs. Resolves to what came of it, ready to print. */
  closeOwnTabs(invocation: Invocation): Promise<string>;
}
