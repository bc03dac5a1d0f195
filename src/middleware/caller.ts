/** Builds the `Caller`, which tells the sandbox who is making a shell call. */
import { randomBytes } from 'node:crypto';
import { type Caller, MAIN_AGENT, OPEN_CAP_SEC } from '../shared/protocol/caller';
import { digest } from '../shared/secrets/digest';
import type { Identity } from './identity';
import { findModelMessage } from './model-message';
import type { ToolRequest } from './types';

function agentName({ subAgent }: Identity): string {
  if (!subAgent) return MAIN_AGENT;
  const readable = subAgent.name.replace(/[^\w-]/g, '').slice(0, 24) || 'agent';
  return `${readable}-${digest(subAgent.name + subAgent.run, 6)}`;
}

export function callerFor(identity: Identity, timeoutSec: unknown, audited: boolean): Caller {
  const requestedSec = Math.floor(Number(timeoutSec));
  return {
    conversation: digest(identity.conversation),
    user: identity.actor.userId && digest(identity.actor.userId),
    owner: identity.owner && digest(JSON.stringify(identity.owner), 20),
    agent: agentName(identity),
    call: randomBytes(4).toString('hex'),
    openSec: requestedSec >= 1 ? Math.min(requestedSec, OPEN_CAP_SEC) : OPEN_CAP_SEC,
    timeoutSec: requestedSec >= 1 ? Math.min(requestedSec, 86_400) : undefined,
    identity: digest(identity.agent, 8),
    audited,
  };
}

/** An id for the model message that contains this tool call. */
export function turnOf(request: ToolRequest): string | undefined {
  const found = findModelMessage(request);
  if (!found) return undefined;
  const { id = found.index, tool_calls: calls = [] } = found.message;
  return digest([id, ...calls.map((call) => call.id)].join(), 8);
}
