/** The key to one user's remembered logins. It reaches the sandbox by the backend's own `execute`, and never a file or a tool call. */
import { createHmac, scrypt } from 'node:crypto';
import { posix } from 'node:path';
import { promisify } from 'node:util';
import { LRUCache } from 'lru-cache';
import type { Sandbox } from '../bootstrap/sandbox';
import type { Config } from '../config/resolve';
import { digest } from '../shared/secrets/digest';
import { shellWord } from '../shared/text/shell-word';
import type { Identity } from './identity';

/** At 0.2 s each, a pipe that no call reads is deleted after 60 s. */
const MAX_PIPE_POLLS = 300;

/** A user's own shell holds a derived key, so guessing the passphrase from it must be slow. */
const stretched = new LRUCache<string, Buffer>({
  max: 100,
  fetchMethod: (passphrase) =>
    promisify(scrypt)(passphrase, 'agentxin-playwright logins', 32) as Promise<Buffer>,
});

/** The value of `LOGIN_VARIABLE`, or undefined when this run remembers nothing. */
export async function loginKeyFor(
  { values }: Config,
  { owner: ownerParts }: Identity,
): Promise<string | undefined> {
  if (!values.rememberLogins || !values.loginKey || !ownerParts) return undefined;
  const owner = JSON.stringify(ownerParts);
  const key = createHmac('sha256', await stretched.forceFetch(values.loginKey))
    .update(owner)
    .digest('hex');
  return `${digest(owner, 32)}:${key}`;
}

/** The key waits in the kernel's buffer of a named pipe, which a process holds open until the call has emptied it. */
export async function handOverKey(sandbox: Sandbox, pipePath: string, key: string): Promise<void> {
  const pipe = shellWord(pipePath);
  const holder = `n=0; while [ -p "$0" ] && [ $((n += 1)) -lt ${MAX_PIPE_POLLS} ]; do sleep 0.2; done; rm -f "$0"`;
  await sandbox.execute(
    `mkdir -p ${shellWord(posix.dirname(pipePath))} && rm -f ${pipe} && mkfifo -m 600 ${pipe} && exec 3<>${pipe} && echo ${key} >&3 && { sh -c ${shellWord(holder)} ${pipe} </dev/null >/dev/null 2>&1 & }`,
  );
}
