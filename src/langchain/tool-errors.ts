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

/** The tool node is at most 5 frames away from an outermost hook's check, and 9 or more from any other's. */
const NEAR_FRAMES = 7;

/**
 * A middleware that is listed before ours, such as `toolRetryMiddleware`, must get a tool's throw.
 * LangChain tells a hook nothing of its place, but its tool node calls the outermost one directly.
 * `runTool` is a method, so a minifier keeps its name. Call this before the hook's first `await`.
 */
export function isOutermostMiddleware(): boolean {
  const frames = (new Error().stack ?? '').split('\n').slice(1, NEAR_FRAMES + 1);
  return frames.some((frame) => /\bat (?!async )\S*\brunTool\b/.test(frame));
}
