/** The table from command lines to tool calls can be reached only through stock's own socket. */
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import type { Backend } from './shapes';

export type Translate = (args: object) => Promise<{ name: string; params: object }>;

interface Reply {
  id: number;
  result?: { text: string };
  error?: string;
}

/** A request with this working directory is translated to a tool call, and not run. */
const TRANSLATE_ONLY = '\0translate';

/** Stands in for stock's `callTool`. Its socket takes no token, so it must run nothing. */
export const echoToolCall: Backend['callTool'] = async (name, { _meta, ...params }) => {
  const isOurs = _meta?.cwd === TRANSLATE_ONLY;
  const text = isOurs
    ? JSON.stringify({ name, params })
    : 'This browser takes commands from its own playwright-cli only.';
  return { content: [{ type: 'text', text }], isError: !isOurs };
};

export function translator(socketPath: string): Translate {
  const waiting = new Map<number, (reply: Reply) => void>();
  const socket = connect(socketPath).on('error', () => undefined);
  createInterface({ input: socket })
    .on('error', () => undefined)
    .on('line', (line) => {
      const reply = JSON.parse(line) as Reply;
      waiting.get(reply.id)?.(reply);
      waiting.delete(reply.id);
    });

  let lastId = 0;
  return async (args) => {
    lastId += 1;
    const request = { id: lastId, method: 'run', params: { args, cwd: TRANSLATE_ONLY } };
    const { result, error } = await new Promise<Reply>((resolve) => {
      waiting.set(request.id, resolve);
      socket.write(`${JSON.stringify(request)}\n`);
    });
    if (!result) throw new SyntaxError(error);
    return JSON.parse(result.text);
  };
}
