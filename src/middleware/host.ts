import type { Bootstrapper } from '../bootstrap/bootstrapper';
import type { Workspace } from '../bootstrap/workspace';
import type { Config } from '../config/resolve';
import type { FileStore } from './file-store';
import type { Identity } from './identity';
import { LiveViews } from './live-view/live-views';
import { OpenQuestions } from './open-questions';
import type { AuditEvent, Logger, Runtime } from './types';

export const SHELL_TOOL = 'sandbox_shell';

/** Everything that differs between the Nest plugin and a plain LangChain agent. */
export interface Host {
  config: Config;
  bootstrapper: Bootstrapper;
  logger: Logger;
  views: LiveViews;
  questions: OpenQuestions;
  /** The names that the shell tool may have. */
  shellTools: string[];
  workspace(runtime: Runtime | undefined): Workspace | undefined | Promise<Workspace>;
  identify(runtime: Runtime | undefined): Identity | Promise<Identity>;
  /** Present if the chat can show files. */
  files?: FileStore;
  /** The receiver of audit events, or undefined if nothing is listening. */
  auditor(): ((event: AuditEvent) => unknown) | undefined;
}

/** The ids of the LangGraph tasks that enclose this run's graph. They survive a resume. */
export function parentTasksOf(runtime: Runtime | undefined): string[] {
  return (textOf(runtime?.configurable?.checkpoint_ns) ?? '').split('|').slice(0, -1);
}

export function textOf(value: unknown): string | undefined {
  return (typeof value === 'string' && value) || typeof value === 'number'
    ? String(value)
    : undefined;
}

export function speaksChinese(runtime: Runtime | undefined): boolean {
  return String(runtime?.configurable?.language).startsWith('zh');
}
