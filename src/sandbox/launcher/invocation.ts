import { encodeCaller, type Caller } from '../../contract/caller';
import type { Command } from '../command/command-line';
import type { Deployment } from '../session/deployment';
import type { Session } from '../session/session';
import type { Op, Output, Request } from '../session/wire';

/** Who is asking, and with which settings. */
export interface Origin {
  deployment: Deployment;
  settingsFile: string;
  caller: Caller;
}

export interface Invocation extends Origin {
  argv: string[];
  command: Command;
  session: Session;
}

/** `journaled` is set when the daemon has noted the command for the audit already. */
export type Answer = Output & { journaled?: boolean };

export function requestFor({ caller, settingsFile }: Origin, op: Op, argv: string[] = []): Request {
  return {
    op,
    caller: encodeCaller(caller),
    settingsFile,
    cwd: process.cwd(),
    sessionVariable: process.env.PLAYWRIGHT_CLI_SESSION ?? '',
    argv,
  };
}

export function answer({ json }: Command, text: string, payload: object): Answer {
  return { exitCode: 0, stdout: json ? JSON.stringify(payload, null, 2) : text };
}
