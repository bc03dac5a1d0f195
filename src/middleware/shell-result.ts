import { ToolMessage } from '@langchain/core/messages';
import type { Failure } from '../shared/text/errors';
import type { ToolRequest } from './types';

/**
 * A uniform view of a shell tool's result: a string, content blocks, a message or a graph command.
 */
export interface ShellResult<Result> {
  text: string;
  /** A copy of the result with new text. For a message, `extras` are merged into its artifact. */
  withText(text: string, extras?: object): Result;
}

interface Block {
  type?: string;
  text?: string;
}

interface Container {
  content?: unknown;
  update?: { messages?: unknown };
}

function readBlocks(blocks: (Block | string)[]): ShellResult<unknown> {
  const textOf = (block: Block | string): string | undefined => {
    if (typeof block === 'string') return block;
    return block?.type === 'text' ? block.text : undefined;
  };
  const textBlocks = blocks.filter((block) => textOf(block) !== undefined);
  const otherBlocks = blocks.filter((block) => textOf(block) === undefined);
  const [first] = textBlocks;
  return {
    text: textBlocks.map(textOf).join(''),
    withText: (text) => [
      { ...(typeof first === 'object' && first), type: 'text', text },
      ...otherBlocks,
    ],
  };
}

function readMessage(message: ToolMessage): ShellResult<unknown> {
  const content = read(message.content);
  const {
    tool_call_id,
    id,
    name,
    status,
    artifact,
    metadata,
    additional_kwargs,
    response_metadata,
  } = message;
  const fields = {
    tool_call_id,
    id,
    name,
    status,
    artifact,
    metadata,
    additional_kwargs,
    response_metadata,
  };
  return {
    text: content.text,
    withText: (text, extras) =>
      new ToolMessage({
        ...fields,
        content: content.withText(text) as string,
        artifact: extras ? { ...artifact, ...extras } : artifact,
      }),
  };
}

/** The tool's own message is the last one that the command adds to the graph's state. */
function readGraphCommand(command: Container, messages: unknown[]): ShellResult<unknown> {
  const message = read(messages.at(-1));
  return {
    text: message.text,
    withText(text, extras) {
      const update = {
        ...command.update,
        messages: [...messages.slice(0, -1), message.withText(text, extras)],
      };
      return Object.assign(Object.create(Object.getPrototypeOf(command)), command, { update });
    },
  };
}

function read(result: unknown): ShellResult<unknown> {
  if (typeof result === 'string') return { text: result, withText: (text) => text };
  if (Array.isArray(result)) return readBlocks(result);
  const { content, update } = (result ?? {}) as Container;
  if (content !== undefined) return readMessage(result as ToolMessage);
  if (Array.isArray(update?.messages))
    return readGraphCommand(result as Container, update.messages);
  return { text: '', withText: () => result };
}

/** Wraps a bare result in a message, since only a message can carry an artifact. */
export function asMessage<Result>(result: Result, { toolCall }: ToolRequest): Result {
  if (typeof result !== 'string' && !Array.isArray(result)) return result;
  return new ToolMessage({
    content: result,
    tool_call_id: toolCall.id ?? '',
    name: toolCall.name,
  }) as Result;
}

export function readShellResult<Result>(result: Result): ShellResult<Result> {
  const { text, withText } = read(result);
  return {
    text,
    withText: (other, extras) =>
      other === text && !extras ? result : (withText(other, extras) as Result),
  };
}

/**
 * Parses the exit status from the text that the host's shell tool, or deepagents', adds to the
 * output. `ending` is the part that the command cannot have printed, if that is known.
 */
export function shellStatus(text: string, ending = text.slice(-200)): number | 'timed out' {
  if (/^(Error: )?Command timed out after \d/m.test(ending)) return 'timed out';
  const code =
    /^Exit code (\d+)/.exec(text) ?? /\[Command failed with exit code (\d+)\]/.exec(ending);
  return Number(code?.[1] ?? 0);
}

/** Reports a failure as a tool message, because throwing would end a LangChain run. */
export function failureMessage({ toolCall }: ToolRequest, failure: Failure): ToolMessage {
  return new ToolMessage({
    content: failure.message,
    tool_call_id: toolCall.id ?? '',
    name: toolCall.name,
    status: 'error',
  });
}
