import { NotOpenError } from '../session/session';
import { readJson, remove, writePrivateJson } from '../system/files';
import { ask } from './daemon-client';
import { killDaemon, stopDaemon } from './daemon-process';
import { requestFor, type Answer, type Invocation } from './invocation';
import { deliver } from './open';

export async function reset(invocation: Invocation): Promise<Answer> {
  const { command, session } = invocation;
  if (!session.launch) throw new NotOpenError(command.session);
  const answers = await ask(session, requestFor(invocation, 'idle'), 1_500).catch(() => undefined);
  if (answers) await stopDaemon(invocation, session, 'save', 5_000);
  await killDaemon(session);
  remove(session.recordFile);
  const saved = readJson<object>(session.file('saved.json'));
  if (saved) writePrivateJson(session.file('saved.json'), { ...saved, reason: 'reset' });
  const quiet = { ...invocation, caller: { ...invocation.caller, audited: false } };
  return {
    ...(await deliver(quiet, 'run', [
      `-s=${command.session}`,
      'tab-list',
      ...(command.json ? ['--json'] : []),
    ])),
    journaled: false,
  };
}
