import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { AsyncLocalStorageProviderSingleton } from '@langchain/core/singletons';
import { omit } from 'es-toolkit';
import { Bootstrapper } from '../bootstrap/bootstrapper';
import type { Sandbox } from '../bootstrap/sandbox';
import { Workspace } from '../bootstrap/workspace';
import { readLayer } from '../config/layer';
import type { PlaywrightCliOptions } from '../config/public-options';
import { configFailure, resolveConfig } from '../config/resolve';
import { createHooks } from '../middleware/hooks';
import { parentTasksOf, SHELL_TOOL, textOf } from '../middleware/host';
import type { Identity } from '../middleware/identity';
import { LiveViews } from '../middleware/live-view/live-views';
import { serveLiveView } from '../middleware/live-view/serve';
import { OpenQuestions } from '../middleware/open-questions';
import type { AuditEvent, PlaywrightCliMiddleware, Runtime } from '../middleware/types';
import { isOutermostMiddleware, withErrorAsMessage } from './tool-errors';

export interface PlaywrightCliMiddlewareOptions extends PlaywrightCliOptions {
  /** The sandbox in which the shell tool runs its commands. */
  sandbox: Sandbox;
  /** The shell tool's name, when it is neither `sandbox_shell` nor `execute`. */
  shellToolName?: string;
  onAudit?: (event: AuditEvent) => unknown;
}

interface ServesLiveView {
  /** A plain Node handler for every request below `<liveViewUrl>/playwright-cli/view/`. */
  liveView(request: IncomingMessage, response: ServerResponse): Promise<void>;
}

/** A sub-agent runs inside a tool call of its parent, and LangGraph's namespace names that call. */
function identify(runtime: Runtime | undefined, fallbackConversation: string): Identity {
  const { thread_id, user_id } = runtime?.configurable ?? {};
  const parents = parentTasksOf(runtime);
  const run = parents.filter((task) => task.startsWith('tools:')).join('|');
  const name = textOf(
    AsyncLocalStorageProviderSingleton.getRunnableConfig()?.metadata?.lc_agent_name,
  );
  const nodes = parents.map((task) => task.split(':')[0]);
  return {
    conversation: textOf(thread_id) ?? fallbackConversation,
    // An unnamed sub-agent can be identified only by its run.
    agent: [...nodes, name ?? run].join('/'),
    owner: textOf(user_id) ? ['', '', String(user_id)] : undefined,
    subAgent: run ? { name: 'sub', run } : undefined,
    actor: {
      conversationId: textOf(thread_id),
      userId: textOf(user_id),
      executionId: run || undefined,
    },
  };
}

async function askForPath(sandbox: Sandbox, command: string): Promise<string> {
  const path = /^\/.*/m.exec((await sandbox.execute(command)).output)?.[0];
  if (path) return path;
  throw new Error('The sandbox did not answer `pwd`. Give it a `workingDirectory` property.');
}

async function findWorkspace(sandbox: Sandbox): Promise<Workspace> {
  const directory = sandbox.workingDirectory ?? (await askForPath(sandbox, 'pwd'));
  if (directory !== '/') return new Workspace(sandbox, directory);
  // A container with no working directory starts in `/`. With that as the workspace, no path would
  // be outside it for private files.
  const substitute = await askForPath(sandbox, 'echo "${TMPDIR:-/tmp}/agentxin-workspace"');
  return new Workspace(sandbox, directory, substitute);
}

/** Gives a `createAgent` or `createDeepAgent` agent a browser. Throws if an option is invalid. */
export function playwrightCliMiddleware({
  sandbox,
  shellToolName,
  onAudit,
  ...options
}: PlaywrightCliMiddlewareOptions): PlaywrightCliMiddleware & ServesLiveView {
  if (typeof sandbox?.execute !== 'function') {
    throw new TypeError(
      'playwrightCliMiddleware needs a sandbox. Example: { sandbox: localSandbox({ workingDirectory: "./work" }) }',
    );
  }
  const config = resolveConfig(process.env, readLayer('code', options));
  const failure = configFailure(config);
  if (failure) throw new TypeError(failure.reason());

  const fallbackConversation = randomUUID();
  let workspace: Workspace | undefined;
  const views = new LiveViews();
  const hooks = createHooks({
    config,
    views,
    questions: new OpenQuestions(),
    bootstrapper: new Bootstrapper(),
    logger: console,
    shellTools: shellToolName ? [shellToolName] : [SHELL_TOOL, 'execute'],
    workspace: async () => (workspace ??= await findWorkspace(sandbox)),
    identify: (runtime) => identify(runtime, fallbackConversation),
    auditor: () => onAudit,
  });
  return {
    // No `afterModel`: it would add a step to every turn, and use up the agent's recursion limit.
    ...omit(hooks, ['afterModel']),
    liveView: (request, response) =>
      serveLiveView((viewerRequest) => views.answer(viewerRequest), request, response),
    wrapToolCall(request, handler) {
      if (!isOutermostMiddleware()) return hooks.wrapToolCall(request, handler);
      return hooks.wrapToolCall(request, (passed) => withErrorAsMessage(passed, handler));
    },
  };
}
