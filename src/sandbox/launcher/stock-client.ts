import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { AgentError, Failure } from '../../contract/errors';
import { isGuarded } from '../../contract/settings';
import { flagWords, type Command } from '../command/command-line';
import { plainError } from '../command/error-output';
import { notice, STILL_LOADING } from '../command/notice';
import { resolveUrl } from '../command/urls';
import { NotOpenError } from '../session/session';
import type { Ran } from '../system/run';
import type { Answer, Invocation } from './invocation';
import { describeLaunch } from './launch-options';
import { runStock, startStock } from './stock-process';

const FILE_ARGUMENTS = ['upload', 'state-load', 'state-save', 'video-start'];
const COMMAND_TIMEOUT_MS = 120_000;

function present({ command, session }: Invocation, { exitCode, output }: Ran): Answer {
  const absolute = (match: string, before: string, path: string): string => {
    const file = resolve(session.file('stock'), path);
    return existsSync(file) ? before + file : match;
  };
  const text = output
    .replaceAll(session.id, () => command.session)
    .replace(/(\]\(|"|: )(\.\.?\/[^)"#\n]+)/g, absolute)
    .replace(/\n$/, '');
  // Older versions exit 0 after a failed command.
  if (exitCode === 0 && !/^### Error$|^ {2,4}"isError": true/m.test(text))
    return { exitCode, stdout: text };
  const crash = /^\w*Error: [^]*?(?=\n+Node\.js v)/m.exec(text)?.[0];
  return { exitCode: 1, stdout: plainError(crash ?? text) };
}

/** The command line again, with its paths freed from the current directory. */
function stockArgv(
  { verb, args, flags, raw, json }: Command,
  baseUrl: string | undefined,
): string[] {
  const files = Object.entries(flags).filter(
    ([name]) => ['filename', 'path'].includes(name) && !verb.name.startsWith('cookie'),
  );
  const absolute = Object.fromEntries(
    files.map(([name, value]) => [name, [value].flat().map((path) => resolve(String(path)))]),
  );
  const values = args.map((arg) =>
    FILE_ARGUMENTS.includes(verb.name)
      ? resolve(arg)
      : ['goto', 'tab-new'].includes(verb.name)
        ? resolveUrl(arg, baseUrl, undefined)
        : arg,
  );
  const format = [...(raw && !verb.raw ? ['--raw'] : []), ...(json ? ['--json'] : [])];
  return [
    verb.name,
    ...flagWords({ ...flags, ...absolute }),
    ...format,
    ...(values.some((value) => value.startsWith('-')) ? ['--'] : []),
    ...values,
  ];
}

async function openStock(invocation: Invocation): Promise<Answer> {
  const { deployment, command, session, caller } = invocation;
  const launch = describeLaunch(deployment, command.session, 'open', command.flags);
  const reused = session.running && session.launch?.signature === launch.signature;
  const heading = reused
    ? `### Browser \`${command.session}\` was already open, so it kept its login.`
    : present(invocation, await startStock(invocation, session, launch)).stdout.split('\n')[0];
  const goto = {
    ...command,
    verb: { ...command.verb, name: 'goto' },
    flags: {},
    args: [command.args[0] ?? 'about:blank'],
  };
  const ran = await runStock(
    invocation,
    session,
    stockArgv(goto, deployment.settings.baseUrl),
    Math.max(caller.openSec - 1.5 - process.uptime(), 1) * 1000,
  );
  const output =
    ran.exitCode === null
      ? { exitCode: 0, stdout: notice(command, STILL_LOADING) }
      : present(invocation, ran);
  return command.json ? output : { ...output, stdout: `${heading}\n${output.stdout}` };
}

/** Throws for what only our daemon extension can do. */
export function requireStockCan({ deployment: { settings, install }, command }: Invocation): void {
  const why = `@playwright/cli ${install.cliVersion} does not support it (${install.fallbackReason}).`;
  if (isGuarded(settings))
    throw new Failure(
      'FAST_PATH_REQUIRED',
      `The admin's policy needs our daemon extension, and ${why}`,
    );
  const { verb, own, args } = command;
  const query =
    ['target', 'startTarget'].includes(verb.args[0]) && /^(role=\w+ )?name~?=/.test(args[0] ?? '');
  const ours = verb.own
    ? verb.name
    : query
      ? 'A role query'
      : Object.keys(own).map((flag) => `--${flag}`)[0];
  if (ours)
    throw new Failure(
      'FAST_PATH_REQUIRED',
      `${ours} needs our daemon extension, and ${why}`,
      'Use the stock commands, such as snapshot and click <ref>, or ask an admin to set `cliVersion` to 0.1.22.',
    );
}

/** Runs a command that needs a browser through the stock client. */
export async function throughStock(invocation: Invocation): Promise<Answer> {
  const { deployment, command, session } = invocation;
  if (command.verb.name === 'open') return openStock(invocation);
  if (command.verb.name === 'attach') {
    if (command.args.length && !command.explicitSession)
      throw new AgentError(
        `Name the session too: playwright-cli -s=test attach ${command.args[0]}`,
      );
    return present(
      invocation,
      await startStock(
        invocation,
        session,
        describeLaunch(deployment, command.session, 'attach', command.flags),
        command.args,
      ),
    );
  }
  if (!session.running) throw new NotOpenError(command.session);
  const ran = await runStock(
    invocation,
    session,
    stockArgv(command, deployment.settings.baseUrl),
    COMMAND_TIMEOUT_MS,
  );
  if (ran.exitCode === null)
    throw new Failure(
      'DEADLINE',
      `The command took longer than ${COMMAND_TIMEOUT_MS / 1000} s.`,
      'Run `playwright-cli kill-all`, then `open` again.',
    );
  return present(invocation, ran);
}
