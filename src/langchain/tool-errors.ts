import { ToolMessage } from '@langchain/core/messages';
import type { ToolRequest } from '../middleware/types';

interface ThrownValue {
  /** Set on LangGraph's interrupts and commands. */
  is_bubble_up?: boolean;
  '~brand'?: string;
}

/** `createAgent` itself deals with wrong arguments, and another middleware's error must stay fatal. */
const LEFT_TO_THE_AGENT = ['ToolInvocationError', 'MiddlewareError'];

/**
 * `createAgent` tells the model of a tool's error, but once any middleware wraps tool calls, it
 * ends the run instead. This gives the model the message that it would have got without us.
 */
export async function withErrorAsMessage<Request extends ToolRequest, Result>(
  request: Request,
  handler: (request: Request) => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await handler(request);
  } catch (error) {
    const thrown = (error ?? {}) as ThrownValue;
    const isOthers = thrown.is_bubble_up || LEFT_TO_THE_AGENT.includes(thrown['~brand'] ?? '');
    if (isOthers || request.runtime?.signal?.aborted) throw error;
    const { id = '', name } = request.toolCall;
    const content = `${error}\n Please fix your mistakes.`;
    return new ToolMessage({ content, tool_call_id: id, name, status: 'error' }) as Result;
  }
}

/**
 * A middleware that is listed before ours, such as `toolRetryMiddleware`, must get a tool's throw.
 * LangChain tells a hook nothing of its place, but calls an inner one straight from the handler
 * that it gives to the outer. So call this before the hook's first `await`.
 */
export function isWrappedByOtherMiddleware(): boolean {
  return /\bat (wrappedI|i)nnerHandler\b/.test(new Error().stack ?? '');
}
