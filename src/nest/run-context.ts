import type { Sandbox } from '../bootstrap/sandbox';
import { Workspace } from '../bootstrap/workspace';
import { parentTasksOf, textOf } from '../middleware/host';
import type { Identity } from '../middleware/identity';
import type { Runtime } from '../middleware/types';
import { DEFAULT_WORKSPACE } from '../shared/protocol/layout';
import type { Capabilities } from './file-store';

export type CreationContext = Partial<
  Record<
    'tenantId' | 'organizationId' | 'userId' | 'conversationId' | 'agentKey' | 'xpertId',
    string
  >
> & { runtime?: { capabilities?: Capabilities } };

export function workspaceOfRun(runtime: Runtime | undefined): Workspace | undefined {
  const { backend, workingDirectory } = (runtime?.configurable?.sandbox ?? {}) as {
    backend?: Sandbox;
    workingDirectory?: string;
  };
  return (
    backend &&
    new Workspace(backend, backend.workingDirectory || workingDirectory || DEFAULT_WORKSPACE)
  );
}

/** `isPerson` says whether `context.userId` is a person rather than a shared account. */
export function identify(
  runtime: Runtime | undefined,
  context: CreationContext,
  { fallbackConversation, isPerson }: { fallbackConversation: string; isPerson: boolean },
): Identity {
  const read = (key: string): string | undefined => textOf(runtime?.configurable?.[key]);
  const [agentKey, executionId, rootAgentKey, rootExecutionId] = [
    'agentKey',
    'executionId',
    'rootAgentKey',
    'rootExecutionId',
  ].map(read);
  // Prefer the agent keys: the host may give the root agent's node its own execution id, and that
  // agent must keep its tab.
  const isSubAgent =
    agentKey && rootAgentKey
      ? agentKey !== rootAgentKey
      : Boolean(executionId && rootExecutionId && executionId !== rootExecutionId);
  // Prefer the parent tasks, since a resumed sub-agent gets a new execution id.
  const run = parentTasksOf(runtime).join('|') || (executionId ?? '');
  const [tenantId, userId] = [
    read('tenantId') ?? context.tenantId,
    read('userId') ?? context.userId,
  ];
  const hasUser = isPerson && userId && userId === context.userId;
  return {
    owner: hasUser ? [tenantId ?? '', read('xpertId') ?? context.xpertId ?? '', userId] : undefined,
    conversation:
      read('thread_id') ?? context.conversationId ?? rootExecutionId ?? fallbackConversation,
    subAgent: isSubAgent ? { name: agentKey ?? 'agent', run } : undefined,
    agent: [read('xpertId'), agentKey ?? context.agentKey].join('/'),
    actor: {
      tenantId,
      userId,
      conversationId: context.conversationId ?? read('thread_id'),
      agentKey: agentKey ?? context.agentKey,
      executionId,
    },
  };
}
