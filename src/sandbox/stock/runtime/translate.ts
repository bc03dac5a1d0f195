/**
 * Translates a command line into a tool call. Stock's table for that is reachable only through its
 * socket.
 */
import { connect, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { Failure } from '../../../shared/text/errors';
import { text } from '../../../shared/text/text';
import type { Backend } from './shapes';

export type Translate = (args: object) => Promise<{ name: string; params: object }>;

interface Reply {
  id: number;
  result?: { text: string };
  error?: string;
}

/** A request with this working directory is translated to a tool call, and not run. */
const TRANSLATE_ONLY = '\0translate';

/**
 * Replaces stock's `callTool`. Stock's socket has no authentication, so it must never run a tool.
 */
export const echoToolCall: Backend['callTool'] = async (name, { _meta, ...params }) => {
  const isOurs = _meta?.cwd === TRANSLATE_ONLY;
  const text = isOurs
    ? JSON.stringify({ name, params })
    : 'This browser takes commands from its own playwright-cli only.';
  return { content: [{ type: 'text', text }], isError: !isOurs };
};

class StockConnection {
  isOpen = true;
  private lastId = 0;
  private readonly socket: Socket;
  private readonly waiting = new Map<number, (reply?: Reply) => void>();

  constructor(socketPath: string) {
    this.socket = connect(socketPath).on('error', () => undefined);
    this.socket.on('close', () => {
      this.isOpen = false;
      for (const resolve of this.waiting.values()) resolve();
    });
    createInterface({ input: this.socket })
      .on('error', () => undefined)
      .on('line', (line) => {
        const reply = JSON.parse(line) as Reply;
        this.waiting.get(reply.id)?.(reply);
        this.waiting.delete(reply.id);
      });
  }

  /** Resolves to undefined if the connection closes first. */
  ask(args: object): Promise<Reply | undefined> {
    this.lastId += 1;
    const request = { id: this.lastId, method: 'run', params: { args, cwd: TRANSLATE_ONLY } };
    return new Promise((resolve) => {
      this.waiting.set(request.id, resolve);
      this.socket.write(`${JSON.stringify(request)}\n`);
    });
  }
}

export function translator(socketPath: string): Translate {
  let connection = new StockConnection(socketPath);
  const ask = (args: object): Promise<Reply | undefined> => {
    if (!connection.isOpen) connection = new StockConnection(socketPath);
    return connection.ask(args);
  };
  return async (args) => {
    const reply = (await ask(args)) ?? (await ask(args));
    if (!reply)
      throw new Failure(
        'BROWSER_WEDGED',
        text`The browser's own socket has closed, so the command did not run.`,
      );
    if (!reply.result) throw new SyntaxError(reply.error);
    return JSON.parse(reply.result.text);
  };
}
