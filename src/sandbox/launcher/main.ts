import { fstatSync } from 'node:fs';
import { CALLER_VARIABLE, decodeCaller } from '../../shared/protocol/caller';
import { OP_VARIABLE } from '../../shared/protocol/live-view';
import type { Deployment } from '../session/deployment';
import { BYTE_ORDER_MARK, type Output } from '../session/wire';
import { readJson } from '../system/files';
import { serveHost } from './host-requests';
import { runCommandLine } from './run-command-line';

const SAVED_PREFIX = 'AGENTXIN_PW_SAVED_';
const ENVIRONMENT_GONE =
  '### Error\nThe managed environment is gone. Run the command again in a new shell call.';

/** Restores the variables that launcher.sh unset, and removes the client's, for child processes. */
function restoreEnvironment(): void {
  for (const [name, value] of Object.entries(process.env)) {
    if (!name.startsWith(SAVED_PREFIX)) continue;
    if (value) process.env[name.slice(SAVED_PREFIX.length)] = value;
    delete process.env[name];
  }
  delete process.env.AGENTXIN_PW_DAEMON_FAILURE;
  delete process.env.AGENTXIN_PW_CLIENT_PID;
}

async function main(): Promise<Output> {
  const settingsFile = process.env.AGENTXIN_PW_SETTINGS ?? '';
  const encodedCaller = process.env[CALLER_VARIABLE];
  const daemonFailure = process.env.AGENTXIN_PW_DAEMON_FAILURE;
  // When taking over from client.bash, write journal entries under its pid.
  const pid = process.env.AGENTXIN_PW_CLIENT_PID ?? String(process.pid);
  restoreEnvironment();
  const deployment = readJson<Deployment>(settingsFile);
  if (!deployment || !encodedCaller) return { exitCode: 1, stdout: ENVIRONMENT_GONE };
  const caller = { ...decodeCaller(encodedCaller), pid };
  const requester = { deployment, settingsFile, caller };
  const argv = process.argv.slice(2);
  const hostOp = process.env[OP_VARIABLE];
  delete process.env[OP_VARIABLE];
  return hostOp
    ? serveHost(requester, hostOp, argv)
    : runCommandLine({ ...requester, printEarly }, argv, daemonFailure);
}

function writeLine(stream: NodeJS.WriteStream, line: string | undefined): Promise<unknown> {
  return new Promise((resolve) => stream.write(line ? `${line}\n` : '', resolve));
}

function printEarly(lines: string): void {
  process.stdout.write(`${lines}\n`);
}

// Ignore write errors: a reader such as `head` may close the pipe early.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

void main().then(async ({ exitCode, stdout, stderr }) => {
  await writeLine(process.stderr, stderr);
  const file = fstatSync(process.stdout.fd);
  // Keep a byte-order mark only at the start of an empty file.
  const dropsByteOrderMark = stdout.startsWith(BYTE_ORDER_MARK) && !(file.isFile() && !file.size);
  await writeLine(process.stdout, dropsByteOrderMark ? stdout.slice(1) : stdout);
  process.exit(exitCode);
});
