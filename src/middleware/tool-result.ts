import { ToolMessage } from '@langchain/core/messages';
import type { Failure } from '../contract/errors';
import type { ToolRequest } from './types';

/** The text of a tool's result; undefined for a graph command or for content blocks. */
export function resultText(result: unknown): string | undefined {
  const content =
    typeof result === 'string' ? result : (result as { content?: unknown } | undefined)?.content;
  return typeof content === 'string' ? content : undefined;
}

export function withText<Result>(result: Result, content: string): Result {
  if (content === resultText(result)) return result;
  if (typeof result === 'string') return content as Result;
  const {
    tool_call_id,
    id,
    name,
    status,
    artifact,
    metadata,
    additional_kwargs,
    response_metadata,
  } = result as ToolMessage;
  return new ToolMessage({
    content,
    tool_call_id,
    id,
    name,
    status,
    artifact,
    metadata,
    additional_kwargs,
    response_metadata,
  }) as Result;
}

/** A message, not a throw: in LangChain a throw would end the run. */
export function failureMessage({ toolCall }: ToolRequest, failure: Failure): ToolMessage {
  return new ToolMessage({
    content: failure.message,
    tool_call_id: toolCall.id ?? '',
    name: toolCall.name,
    status: 'error',
  });
}
