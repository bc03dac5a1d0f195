import { MAIN_AGENT } from '../../contract/caller';
import { AgentError, Failure } from '../../contract/errors';
import { Layout } from '../../contract/layout';
import { cliFor, NotOpenError, Session, type Launch } from '../session/session';
import type { Op } from '../session/wire';
import { readJson, readText, remove, writePrivateJson } from '../system/files';
import { childrenOf } from '../system/processes';
import { within } from '../system/waiting';
import { ask, silenceFailure } from './daemon-client';
import { checkPersistence, startDaemon, stopDaemon } from './daemon-process';
import { requestFor, type Answer, type Invocation } from './invocation';
import { describeLaunch } from './launch-options';

/** Libraries go missing when a container is reset under a lasting volume. Without its stamp, the next call repairs that. */
async function start(invocation: Invocation, session: Session, launch: Launch): Promise<boolean> {
  try {
    return await startDaemon(invocation, session, launch);
  } catch (error) {
    if (!(error instanceof Failure) || error.code !== 'LIBRARIES_MISSING') throw error;
    remove(new Layout(invocation.deployment.workspace).stamp);
    throw new Failure(
      error.code,
      error.reason,
      'Run the command again: set-up will try to add them.',
    );
  }
}

/** Sends a command to the session's daemon, waking it if it hibernates or has crashed. */
export async function deliver(
  invocation: Invocation,
  op: Op,
  argv = invocation.argv,
): Promise<Answer> {
  const { session, command } = invocation;
  for (const end = Date.now() + 30_000; Date.now() < end;) {
    const { launch } = session;
    if (launch?.mode === 'attach' && !session.running) session.forget();
    if (!launch || !session.launch) throw new NotOpenError(command.session);
    checkPersistence(invocation, session);
    await start(invocation, session, launch);
    const output = await ask(session, requestFor(invocation, op, argv));
    if (output) return { ...output, journaled: true };
    // The daemon is on its way out, and took nothing.
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  throw silenceFailure('BROWSER_WEDGED');
}

/** Replaces the session's browser. When the new one does not start, the old one can still be woken. */
async function replace(invocation: Invocation, session: Session, launch: Launch): Promise<boolean> {
  const previous = session.launch;
  if (previous && previous.signature !== launch.signature)
    await stopDaemon(invocation, session, 'save', 5_000);
  const saved = previous && readJson<object>(session.file('saved.json'));
  if (previous) remove(session.file('saved.json'));
  try {
    return await start(invocation, session, launch);
  } catch (error) {
    if (previous) writePrivateJson(session.file('launch.json'), previous);
    else remove(session.file('launch.json'));
    if (saved) writePrivateJson(session.file('saved.json'), saved);
    throw error;
  }
}

function daemonPid(session: Session): number {
  const witness = session.record?.pid ?? 0;
  return childrenOf(witness)[0] ?? witness;
}

function headed({ command }: Invocation, heading: string, payload: object, output: Answer): Answer {
  if (!command.json)
    return { ...output, stdout: [heading, output.stdout].filter(Boolean).join('\n') };
  return {
    ...output,
    stdout: JSON.stringify({ ...payload, result: JSON.parse(output.stdout) as unknown }, null, 2),
  };
}

async function openAndNavigate(invocation: Invocation): Promise<Answer> {
  const { deployment, command, session, caller } = invocation;
  const launch = describeLaunch(deployment, command.session, 'open', command.flags);
  const previous = session.launch;
  const joins =
    previous?.signature === launch.signature ||
    (caller.agent !== MAIN_AGENT && !Object.keys(launch.flags).length);
  if (previous && !joins && caller.agent !== MAIN_AGENT) {
    throw new AgentError(
      'Other agents use this browser, and these flags would restart it. Drop them, or open one of your own with -s=<name>.',
    );
  }
  const started = previous && joins ? false : await replace(invocation, session, launch);

  // Start-up has used some of the time that `open` has.
  const remaining = { ...caller, openSec: Math.max(0, caller.openSec - process.uptime()) };
  const output = await deliver({ ...invocation, caller: remaining }, 'open');
  const pid = daemonPid(session);
  const heading = !started
    ? `### Browser \`${command.session}\` was already open, so it kept its login.`
    : `### Browser \`${command.session}\` opened with pid ${pid}.${previous ? ' Its settings changed, so it was restarted without its login.' : ''}`;
  return headed(invocation, heading, { session: command.session, pid }, output);
}

export async function open(invocation: Invocation): Promise<Answer> {
  const { command, caller } = invocation;
  const output = await within(
    Math.max(caller.openSec - 0.5 - process.uptime(), 0.3) * 1000,
    openAndNavigate(invocation),
  );
  if (output) return output;
  throw new AgentError(
    `The browser is still starting. Run the same command again: ${cliFor(command.session)} open <url>`,
  );
}

export async function attach(invocation: Invocation): Promise<Answer> {
  const { deployment, command, caller } = invocation;
  const [name] = command.args;
  const targets = [name, command.flags.cdp, command.flags.endpoint].filter(Boolean);
  if (command.flags.extension)
    throw new Failure(
      'COMMAND_REFUSED',
      '`attach --extension` needs a person at a desktop browser.',
    );
  if (targets.length !== 1)
    throw new AgentError(
      'attach takes exactly one of [name], --cdp and --endpoint. Example: playwright-cli attach tw-1a2b3c',
    );
  if (
    name &&
    readText(Session.named(deployment, caller.conversation, name).file('launch.json'))?.includes(
      '"mode":"open"',
    )
  ) {
    throw new AgentError(
      `'${name}' is your own browser and needs no attach. Run: ${cliFor(name)} snapshot`,
    );
  }

  const sessionName = command.explicitSession ? command.session : (name ?? command.session);
  const session = Session.named(deployment, caller.conversation, sessionName);
  await stopDaemon(invocation, session, 'save', 5_000);
  await replace(
    invocation,
    session,
    describeLaunch(deployment, sessionName, 'attach', {
      ...command.flags,
      ...(name ? { endpoint: name } : {}),
    }),
  );
  const argv = [
    `-s=${sessionName}`,
    'snapshot',
    '--filename=<auto>',
    ...(command.json ? ['--json'] : command.raw ? ['--raw'] : []),
  ];
  const output = await deliver(
    { ...invocation, session, caller: { ...caller, audited: false } },
    'run',
    argv,
  );
  const heading = `### Session \`${sessionName}\` created, attached to \`${targets[0]}\`.\nRun commands with: playwright-cli -s=${sessionName} <command>\n`;
  return {
    ...headed(
      invocation,
      heading,
      { session: sessionName, pid: daemonPid(session), endpoint: targets[0] },
      output,
    ),
    journaled: false,
  };
}
