/** Names the maker of a shell call, as the sandbox knows it. */
import { randomBytes } from 'node:crypto';
import { isRecord } from '../config/values';
import { type Caller, MAIN_AGENT, OPEN_CAP_SEC } from '../shared/protocol/caller';
import { digest } from '../shared/secrets/digest';
import type { Identity } from './identity';
import type { ToolRequest } from './types';

function agentName({ subAgent }: Identity): string {
  if (!subAgent) return MAIN_AGENT;
  const readable = subAgent.name.replace(/[^\w-]/g, '').slice(0, 24) || 'agent';
  return `${readable}-${digest(subAgent.name + subAgent.run, 6)}`;
}

export function callerFor(identity: Identity, timeoutSec: unknown, audited: boolean): Caller {
  const askedSec = Math.floor(Number(timeoutSec));
  return {
    conversation: digest(identity.conversation),
    agent: agentName(identity),
    call: randomBytes(4).toString('hex'),
    openSec: askedSec >= 1 ? Math.min(askedSec, OPEN_CAP_SEC) : OPEN_CAP_SEC,
    timeoutSec: askedSec >= 1 ? Math.min(askedSec, 86_400) : undefined,
    identity: digest(identity.agent, 8),
    audited,
  };
}

interface ModelMessage {
  id?: string;
  tool_calls?: { id?: string }[];
}

/** Names the model's message that holds this call. The host may keep each agent's messages in a channel of its own. */
export function turnOf({ state, toolCall }: ToolRequest): string | undefined {
  const channels = isRecord(state) ? [state, ...Object.values(state)] : [];
  const messages = channels.flatMap((channel) =>
    isRecord(channel) && Array.isArray(channel.messages)
      ? (channel.messages as ModelMessage[])
      : [],
  );
  const index = messages.findLastIndex((message) =>
    message?.tool_calls?.some(({ id }) => id === toolCall.id),
  );
  if (index < 0) return undefined;
  const { id = index, tool_calls: calls = [] } = messages[index];
  return digest([id, ...calls.map((call) => call.id)].join(), 8);
}
