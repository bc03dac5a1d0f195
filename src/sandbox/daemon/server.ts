import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { Failure } from '../../shared/text/errors';
import { text } from '../../shared/text/text';
import {
  decodeMessage,
  encodeEarlyOutput,
  encodeOutput,
  type Endpoint,
  type Message,
  type Output,
  RETRY,
} from '../session/wire';
import { deadlineMs } from '../system/deadlines';
import { logFault } from '../system/faults';

export interface Client {
  /** Aborts when the client disconnects. */
  gone: AbortSignal;
  /** Prints lines before the command has ended. */
  print(lines: string): void;
}

/** Returns `not taken` synchronously, before anything has run, so the client can safely retry. */
export type Serve = (message: Message, client: Client) => Promise<Output> | 'not taken';

const MAX_MESSAGE_CHARS = 8 * 1024 * 1024;
const MESSAGE_TIMEOUT_MS = 10_000;
const HEARTBEATS_PER_SILENCE = 10;

/** The error's message is not masked, so it goes only to the log. */
function faultOutput(error: unknown): Output {
  logFault('answering a command', error);
  const failure = new Failure('INTERNAL_ERROR', text`The result could not be put together.`);
  return { exitCode: 1, stdout: `### Error\n${failure.message}` };
}

function answer(socket: Socket, message: Message, serve: Serve): void {
  const clientGone = new AbortController();
  // Acknowledge before starting, so a client that never receives this line knows that nothing ran.
  socket.write('\n');
  const answering = serve(message, {
    gone: clientGone.signal,
    print: (lines) => void socket.write(encodeEarlyOutput(lines)),
  });
  if (answering === 'not taken') {
    socket.end(`${RETRY}\n`);
    return;
  }
  const heartbeat = setInterval(
    () => socket.write('\n'),
    deadlineMs('SILENCE') / HEARTBEATS_PER_SILENCE,
  );
  const abort = (): void => clientGone.abort();
  socket.once('close', abort);
  void answering.catch(faultOutput).then((output) => {
    clearInterval(heartbeat);
    socket.off('close', abort).end(encodeOutput(output));
  });
}

function receive(socket: Socket, token: string, onMessage: (message: Message) => void): void {
  const firstField = `${token}\0`;
  let received = '';
  const read = (chunk: string): void => {
    received += chunk;
    // A page can reach this port too, but it cannot start a message with the token.
    const mayBeOurs = firstField.startsWith(received.slice(0, firstField.length));
    if (!mayBeOurs || received.length > MAX_MESSAGE_CHARS) {
      socket.destroy();
      return;
    }
    const message = decodeMessage(received);
    if (!message) return;
    socket.off('data', read).setTimeout(0).resume();
    onMessage(message);
  };
  socket.setEncoding('utf8').setTimeout(MESSAGE_TIMEOUT_MS, () => socket.destroy());
  socket.on('data', read).on('error', () => undefined);
}

/** Listens on loopback. The protocol is in session/wire.ts. */
export async function listen(serve: Serve): Promise<Endpoint> {
  const token = randomBytes(16).toString('hex');
  const greeting = randomBytes(8).toString('hex');
  const server = createServer({ noDelay: true }, (socket) => {
    receive(socket, token, (message) => answer(socket, message, serve));
    socket.write(`${greeting}\n`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { port: (server.address() as AddressInfo).port, token, greeting };
}
