import { fstatSync } from 'node:fs';
import { CALLER_VARIABLE, decodeCaller } from '../../shared/protocol/caller';
import { OP_VARIABLE } from '../../shared/protocol/live-view';
import type { Deployment } from '../session/deployment';
import { BYTE_ORDER_MARK, type Output } from '../session/wire';
import { readJson } from '../system/files';
import { serveHost } from './host-requests';
import { runCommandLine } from './run-command-line';

const HELD_PREFIX = 'AGENTXIN_PW_HELD_';
const ENVIRONMENT_GONE =
  '### Error\nThe managed environment is gone. Run the command again in a new shell call.';

/** Gives back to our children what launcher.sh kept from this process. */
function restoreEnvironment(): void {
  for (const [name, value] of Object.entries(process.env)) {
    if (!name.startsWith(HELD_PREFIX)) continue;
    if (value) process.env[name.slice(HELD_PREFIX.length)] = value;
    delete process.env[name];
  }
  delete process.env.AGENTXIN_PW_SILENCE;
  delete process.env.AGENTXIN_PW_CLIENT_PID;
}

async function main(): Promise<Output> {
  const settingsFile = process.env.AGENTXIN_PW_SETTINGS ?? '';
  const encodedCaller = process.env[CALLER_VARIABLE];
  const daemonSilence = process.env.AGENTXIN_PW_SILENCE;
  // The journal must take us for the client that we go on for.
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
    : runCommandLine(requester, argv, daemonSilence);
}

function writeLine(stream: NodeJS.WriteStream, line: string | undefined): Promise<unknown> {
  // A reader such as `head` may leave early.
  return new Promise((resolve) =>
    stream.on('error', resolve).write(line ? `${line}\n` : '', resolve),
  );
}

void main().then(async ({ exitCode, stdout, stderr }) => {
  await writeLine(process.stderr, stderr);
  const file = fstatSync(process.stdout.fd);
  const dropsMark = stdout.startsWith(BYTE_ORDER_MARK) && !(file.isFile() && !file.size);
  await writeLine(process.stdout, dropsMark ? stdout.slice(1) : stdout);
  process.exit(exitCode);
});
