import type { Bootstrapper } from '../bootstrap/bootstrapper';
import type { Workspace } from '../bootstrap/workspace';
import type { Config } from '../config/resolve';
import type { Actor, AuditEvent, Logger, Runtime } from './types';

export const SHELL_TOOL = 'sandbox_shell';

export interface Identity {
  actor: Actor;
  /** Stable across a conversation's turns, and shared with its sub-agents. */
  conversation: string;
  /** Absent for the main agent. `run` tells parallel runs of one sub-agent apart. */
  subAgent?: { name: string; run: string };
}

/** What differs between the Nest plugin and a plain LangChain agent. */
export interface Host {
  config: Config;
  bootstrapper: Bootstrapper;
  logger: Logger;
  /** The names that the shell tool may have. */
  shellTools: string[];
  workspace(runtime: Runtime | undefined): Workspace | undefined | Promise<Workspace>;
  identify(runtime: Runtime | undefined): Identity;
  /** Where audit events go; undefined while nobody listens. */
  auditor(): ((event: AuditEvent) => unknown) | undefined;
}

export function textOf(value: unknown): string | undefined {
  return (typeof value === 'string' && value) || typeof value === 'number'
    ? String(value)
    : undefined;
}
