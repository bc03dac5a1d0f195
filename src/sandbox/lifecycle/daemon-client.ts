import { connect } from 'node:net';
import { encodeCaller } from '../../shared/protocol/caller';
import { Failure } from '../../shared/text/errors';
import { text } from '../../shared/text/text';
import type { Session } from '../session/session';
import {
  decodeOutput,
  encodeMessage,
  RETRY,
  takeEarlyOutput,
  type Op,
  type Output,
} from '../session/wire';
import { deadlineMs } from '../system/deadlines';
import type { Requester } from './browser-runner';

export function browserLost(): Failure {
  return new Failure(
    'BROWSER_LOST',
    text`The browser ended during this command. The command was not repeated.`,
  );
}

export function browserWedged(): Failure {
  return new Failure('BROWSER_WEDGED', text`The browser has stopped answering.`);
}

export interface DaemonRequest {
  op: Op;
  argv?: string[];
  /** How long the daemon may send nothing before it counts as hung. */
  silenceMs?: number;
}

/**
 * Sends one request to the session's daemon. `not taken` means that nothing ran, so it is safe to
 * retry.
 */
export function ask(
  { caller, settingsFile, printEarly }: Requester,
  { endpoint }: Session,
  { op, argv = [], silenceMs = deadlineMs('SILENCE') }: DaemonRequest,
): Promise<Output | 'not taken'> {
  if (!endpoint) return Promise.resolve('not taken');
  const sender = { caller: encodeCaller(caller), settingsFile, cwd: process.cwd() };
  const message = encodeMessage(endpoint.token, { op, argv, sessionVariable: '', ...sender });
  return new Promise((resolve, reject) => {
    let received = '';
    let isSent = false;
    const socket = connect(endpoint.port, '127.0.0.1');
    socket.setEncoding('utf8').setNoDelay().setTimeout(silenceMs);
    socket.on('data', (chunk: string) => {
      received += chunk;
      if (isSent && printEarly) {
        const { lines, rest } = takeEarlyOutput(received);
        if (lines.length) printEarly(lines.join('\n'));
        received = rest;
      }
      if (isSent || !received.includes('\n')) return;
      // After a crash another program may own the port, so check the greeting before sending.
      isSent = received === `${endpoint.greeting}\n`;
      received = '';
      if (isSent) socket.write(message);
      else socket.destroy();
    });
    socket.on('timeout', () => {
      reject(browserWedged());
      socket.destroy();
    });
    socket.on('error', () => undefined);
    socket.on('close', () => {
      const output = decodeOutput(received);
      if (output) resolve(output);
      else if (received === '' || received.trim() === RETRY) resolve('not taken');
      else reject(browserLost());
    });
  });
}

/** Like `ask`, but resolves to `silent` when the daemon is absent, dies or hangs. */
export async function askIfAlive(
  requester: Requester,
  session: Session,
  request: DaemonRequest,
): Promise<Output | 'silent'> {
  const answer = await ask(requester, session, request).catch(() => 'not taken' as const);
  return answer === 'not taken' ? 'silent' : answer;
}
