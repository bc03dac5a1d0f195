import { ToolMessage } from '@langchain/core/messages';
import type { ToolRequest } from '../middleware/types';

interface ThrownValue {
  /** Set on LangGraph's interrupts and commands. */
  is_bubble_up?: boolean;
  '~brand'?: string;
}

/**
 * Rethrown: `createAgent` handles invalid arguments itself, and another middleware's error must
 * stay fatal.
 */
const RETHROWN_ERRORS = ['ToolInvocationError', 'MiddlewareError'];

/**
 * `createAgent` normally reports a tool's error to the model, but ends the run instead once any
 * middleware wraps tool calls. This returns the message that the model would have got without us.
 */
export async function withErrorAsMessage<Request extends ToolRequest, Result>(
  request: Request,
  handler: (request: Request) => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await handler(request);
  } catch (error) {
    const thrown = (error ?? {}) as ThrownValue;
    const mustRethrow = thrown.is_bubble_up || RETHROWN_ERRORS.includes(thrown['~brand'] ?? '');
    if (mustRethrow || request.runtime?.signal?.aborted) throw error;
    const { id = '', name } = request.toolCall;
    const content = `${error}\n Please fix your mistakes.`;
    return new ToolMessage({ content, tool_call_id: id, name, status: 'error' }) as Result;
  }
}

/**
 * The tool node is within 5 stack frames of the outermost hook's check, and 9 or more from any
 * other's.
 */
const NEAR_FRAMES = 7;

/**
 * A middleware listed before ours, such as `toolRetryMiddleware`, must see a tool's exception.
 * LangChain does not tell a hook its position, but its tool node calls the outermost hook directly,
 * so look for `runTool` on the stack. That is a method, so a minifier keeps its name. Call this
 * before the hook's first `await`.
 */
export function isOutermostMiddleware(): boolean {
  const frames = (new Error().stack ?? '').split('\n').slice(1, NEAR_FRAMES + 1);
  return frames.some((frame) => /\bat (?!async )\S*\brunTool\b/.test(frame));
}
