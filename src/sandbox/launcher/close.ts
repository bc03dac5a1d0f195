import { existsSync } from 'node:fs';
import { MAIN_AGENT } from '../../contract/caller';
import { AgentError } from '../../contract/errors';
import { cliFor, Session } from '../session/session';
import { remove } from '../system/files';
import { killDaemon, stopDaemon } from './daemon-process';
import { answer, type Answer, type Invocation } from './invocation';
import { deliver } from './open';
import { closeStock } from './stock-process';

/** Long enough to finish a video. */
const CLOSE_PATIENCE_MS = 10_000;

async function end(invocation: Invocation, session: Session): Promise<string> {
  const lastWords = session.running?.stock
    ? await closeStock(invocation, session)
    : await stopDaemon(invocation, session, 'discard', CLOSE_PATIENCE_MS);
  session.forget();
  return lastWords;
}

const sessionsOf = ({ deployment, caller }: Invocation): Session[] =>
  Session.allOf(deployment, caller.conversation);

/** The daemon closes a sub-agent's tabs. A hibernating browser is woken for it, so that they do not come back. */
async function closeOwnTabs(invocation: Invocation, sessions: Session[]): Promise<Answer> {
  const lines: string[] = [];
  for (const session of sessions) {
    const name = session.launch?.name;
    if (!name) continue;
    const quiet = { ...invocation, session, caller: { ...invocation.caller, audited: false } };
    const stock = invocation.deployment.install.fallbackReason;
    lines.push(
      stock
        ? `Browser '${name}' stays open: other agents use it.`
        : (await deliver(quiet, 'run', [`-s=${name}`, 'close'])).stdout,
    );
  }
  const text = lines.join('\n') || `Browser '${invocation.command.session}' is not open.`;
  return answer(invocation.command, text, { result: text });
}

export async function close(invocation: Invocation): Promise<Answer> {
  const { command, session, caller } = invocation;
  if (caller.agent !== MAIN_AGENT) return closeOwnTabs(invocation, [session]);
  const name = command.session;
  if (!session.launch)
    return answer(command, `Browser '${name}' is not open.`, { session: name, status: 'not-open' });
  const lastWords = await end(invocation, session);
  return answer(command, `Browser '${name}' closed\n${lastWords}`, {
    session: name,
    status: 'closed',
  });
}

export async function detach(invocation: Invocation): Promise<Answer> {
  const { command, session } = invocation;
  const name = command.session;
  if (!session.launch)
    return answer(command, `Browser '${name}' is not attached.`, {
      session: name,
      status: 'not-attached',
    });
  if (session.launch.mode !== 'attach')
    throw new AgentError(
      `Session '${name}' was not attached; use \`${cliFor(name)} close\` to stop it.`,
    );
  await end(invocation, session);
  return answer(command, `Browser '${name}' detached\n`, { session: name, status: 'detached' });
}

export async function closeAll(invocation: Invocation): Promise<Answer> {
  const sessions = sessionsOf(invocation);
  if (invocation.caller.agent !== MAIN_AGENT) return closeOwnTabs(invocation, sessions);
  const closed = sessions.map((session) => session.launch?.name);
  const lastWords = await Promise.all(sessions.map((session) => end(invocation, session)));
  return answer(invocation.command, lastWords.filter(Boolean).join('\n'), { closed });
}

export async function killAll(invocation: Invocation): Promise<Answer> {
  const sessions = sessionsOf(invocation);
  if (invocation.caller.agent !== MAIN_AGENT) return closeOwnTabs(invocation, sessions);
  const pids = (await Promise.all(sessions.map(killDaemon))).filter((pid) => pid !== undefined);
  sessions.forEach((session) => session.forget());
  const total = pids.length
    ? `Killed ${pids.length} daemon process${pids.length === 1 ? '' : 'es'}.`
    : 'No daemon processes found.';
  return answer(
    invocation.command,
    [...pids.map((pid) => `Killed daemon process ${pid}`), total].join('\n'),
    {
      killed: pids.length,
      pids,
    },
  );
}

export async function deleteData(invocation: Invocation): Promise<Answer> {
  const { command, session, caller } = invocation;
  if (caller.agent !== MAIN_AGENT)
    throw new AgentError(
      'Only the main agent may delete a browser that others use. Run `playwright-cli close` to close your own tabs.',
    );
  const hadProfile = existsSync(session.file('profile'));
  const existed = hadProfile || session.launch !== undefined;
  await end(invocation, session);
  remove(session.directory);
  const text = hadProfile
    ? `Deleted user data for browser '${command.session}'.`
    : existed
      ? ''
      : `No user data found for browser '${command.session}'.`;
  return answer(command, text, { session: command.session, deleted: existed });
}
