import { randomBytes } from 'node:crypto';
import { once, setMaxListeners } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import {
  decodeRequest,
  encodeOutput,
  HEARTBEAT_MS,
  RETRY,
  type Output,
  type Request,
} from '../session/wire';

/** Returns undefined, at once, for a request that it does not take. */
export type Serve = (request: Request, signal: AbortSignal) => Promise<Output> | undefined;

const MAX_REQUEST_CHARS = 8 * 1024 * 1024;

/** Listens on loopback, and resolves to the content of the endpoint file. */
export async function listen(serve: Serve): Promise<string> {
  const [token, greeting] = [randomBytes(16).toString('hex'), randomBytes(8).toString('hex')];
  const server = createServer({ noDelay: true }, (socket) => {
    const clientGone = new AbortController();
    setMaxListeners(0, clientGone.signal);
    let received = '';
    let heartbeat: NodeJS.Timeout | undefined;
    let answered = false;

    const read = (chunk: string): void => {
      received += chunk;
      // A page can reach this port too, but it cannot start a request with the token.
      if (
        !`${token}\0`.startsWith(received.slice(0, token.length + 1)) ||
        received.length > MAX_REQUEST_CHARS
      )
        return void socket.destroy();
      const request = decodeRequest(received);
      if (!request) return;
      socket.off('data', read).setTimeout(0).resume();
      // Sent before any work starts, so a client that has not heard this line knows that nothing ran.
      socket.write('\n');
      const answer = serve(request, clientGone.signal);
      if (!answer) return void socket.end(`${RETRY}\n`);
      heartbeat = setInterval(() => socket.write('\n'), HEARTBEAT_MS);
      void answer.then((output) => {
        answered = true;
        clearInterval(heartbeat);
        socket.end(encodeOutput(output));
      });
    };
    socket.setEncoding('utf8').setTimeout(10_000, () => socket.destroy());
    socket
      .on('data', read)
      .on('error', () => undefined)
      .on('close', () => {
        clearInterval(heartbeat);
        if (!answered) clientGone.abort();
      });
    socket.write(`${greeting}\n`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `${(server.address() as AddressInfo).port} ${token} ${greeting}\n`;
}
