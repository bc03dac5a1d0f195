import { randomUUID } from 'node:crypto';
import { Bootstrapper } from '../bootstrap/bootstrapper';
import type { Sandbox } from '../bootstrap/sandbox';
import { Workspace } from '../bootstrap/workspace';
import { readLayer } from '../config/layer';
import type { PlaywrightCliOptions } from '../config/public-options';
import { configFailure, resolveConfig } from '../config/resolve';
import { createHooks } from '../middleware/hooks';
import { SHELL_TOOL, textOf, type Identity } from '../middleware/host';
import type { AuditEvent, PlaywrightCliMiddleware, Runtime } from '../middleware/types';

export interface PlaywrightCliMiddlewareOptions extends PlaywrightCliOptions {
  /** The sandbox in which the shell tool runs its commands. */
  sandbox: Sandbox;
  /** The shell tool's name, when it is neither `sandbox_shell` nor `execute`. */
  shellToolName?: string;
  onAudit?: (event: AuditEvent) => unknown;
}

/** A sub-agent runs inside a tool call of its parent, and LangGraph's namespace names that call. */
function identify(runtime: Runtime | undefined, unthreaded: string): Identity {
  const { thread_id, checkpoint_ns, user_id } = runtime?.configurable ?? {};
  const parents = (textOf(checkpoint_ns) ?? '').split('|').slice(0, -1);
  const run = parents.filter((segment) => segment.startsWith('tools:')).join('|');
  return {
    conversation: textOf(thread_id) ?? unthreaded,
    subAgent: run ? { name: 'sub', run } : undefined,
    actor: {
      conversationId: textOf(thread_id),
      userId: textOf(user_id),
      executionId: run || undefined,
    },
  };
}

async function locate(sandbox: Sandbox): Promise<Workspace> {
  const directory =
    sandbox.workingDirectory ?? /^\/.*/m.exec((await sandbox.execute('pwd')).output)?.[0];
  if (!directory)
    throw new Error('The sandbox did not answer `pwd`. Give it a `workingDirectory` property.');
  return new Workspace(sandbox, directory);
}

/** Gives a `createAgent` or `createDeepAgent` agent a browser. Throws at once when an option is wrong. */
export function playwrightCliMiddleware({
  sandbox,
  shellToolName,
  onAudit,
  ...options
}: PlaywrightCliMiddlewareOptions): PlaywrightCliMiddleware {
  if (typeof sandbox?.execute !== 'function') {
    throw new TypeError(
      'playwrightCliMiddleware needs a sandbox. Example: { sandbox: localSandbox({ workingDirectory: "./work" }) }',
    );
  }
  const config = resolveConfig(process.env, readLayer('code', options));
  const failure = configFailure(config);
  if (failure) throw new TypeError(failure.reason());

  const unthreaded = randomUUID();
  let workspace: Workspace | undefined;
  return createHooks({
    config,
    bootstrapper: new Bootstrapper(),
    logger: console,
    shellTools: shellToolName ? [shellToolName] : [SHELL_TOOL, 'execute'],
    workspace: async () => (workspace ??= await locate(sandbox)),
    identify: (runtime) => identify(runtime, unthreaded),
    auditor: () => onAudit,
  });
}
