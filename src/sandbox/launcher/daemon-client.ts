import { connect } from 'node:net';
import { Failure } from '../../contract/errors';
import type { Session } from '../session/session';
import {
  decodeOutput,
  encodeRequest,
  RETRY,
  SILENCE_MS,
  type Output,
  type Request,
} from '../session/wire';
import { readText } from '../system/files';

export function silenceFailure(code: 'BROWSER_LOST' | 'BROWSER_WEDGED'): Failure {
  return new Failure(
    code,
    code === 'BROWSER_LOST'
      ? 'The browser ended during this command. The command was not repeated.'
      : 'The browser has stopped answering.',
  );
}

/** Undefined when no daemon took the request, so that it is safe to send it again. */
export function ask(
  session: Session,
  request: Request,
  silenceMs = SILENCE_MS,
): Promise<Output | undefined> {
  const [port, token, greeting] = (readText(session.file('endpoint')) ?? '').trim().split(' ');
  if (!greeting) return Promise.resolve(undefined);
  return new Promise((resolve, reject) => {
    let received = '';
    let sent = false;
    const socket = connect(Number(port), '127.0.0.1')
      .setEncoding('utf8')
      .setNoDelay()
      .setTimeout(silenceMs);
    socket.on('data', (chunk: string) => {
      received += chunk;
      if (sent || !received.includes('\n')) return;
      sent = received === `${greeting}\n`;
      received = '';
      if (sent) socket.write(encodeRequest(token, request));
      else socket.destroy();
    });
    socket.on('timeout', () => {
      reject(silenceFailure('BROWSER_WEDGED'));
      socket.destroy();
    });
    socket.on('error', () => undefined);
    socket.on('close', () => {
      const output = decodeOutput(received);
      if (output || received === '' || received.trim() === RETRY) resolve(output);
      else reject(silenceFailure('BROWSER_LOST'));
    });
  });
}
