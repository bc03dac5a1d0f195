/** Reads the model's tool calls from the state of a run. */
import { isRecord } from '../config/values';
import type { ToolRequest } from './types';

interface Message {
  id?: string;
  getType?(): string;
  tool_calls?: ToolRequest['toolCall'][];
  tool_call_id?: string;
}

/**
 * The message that contains this call. The host may keep each agent's messages in a separate state
 * channel.
 */
export function findModelMessage({
  state,
  toolCall,
}: ToolRequest): { message: Message; index: number } | undefined {
  const channels = isRecord(state) ? [state, ...Object.values(state)] : [];
  const messages = channels.flatMap((channel) =>
    isRecord(channel) && Array.isArray(channel.messages) ? (channel.messages as Message[]) : [],
  );
  const index = messages.findLastIndex((message) =>
    message?.tool_calls?.some(({ id }) => id === toolCall.id),
  );
  return index < 0 ? undefined : { message: messages[index], index };
}

/** The tool calls in the model's last message that have no result yet. */
export function pendingToolCalls(messages: readonly Message[]): ToolRequest['toolCall'][] {
  const index = messages.findLastIndex((message) => message.getType?.() === 'ai');
  const answered = messages.slice(index + 1).map((message) => message.tool_call_id);
  return messages[index]?.tool_calls?.filter(({ id }) => !answered.includes(id)) ?? [];
}
