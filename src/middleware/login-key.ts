/**
 * The key to one user's remembered logins. It reaches the sandbox through the backend's `execute`,
 * never through a regular file or a tool call.
 */
import { createHmac, scrypt } from 'node:crypto';
import { posix } from 'node:path';
import { promisify } from 'node:util';
import { LRUCache } from 'lru-cache';
import type { Sandbox } from '../bootstrap/sandbox';
import type { Config } from '../config/resolve';
import { digest } from '../shared/secrets/digest';
import { shellWord } from '../shared/text/shell-word';
import type { Identity } from './identity';

/** Polls are 0.2 s apart, so an unread pipe is deleted after 60 s. */
const MAX_PIPE_POLLS = 300;

/**
 * Users can read their own derived key, so the passphrase is stretched with scrypt to slow down
 * guessing.
 */
const stretched = new LRUCache<string, Buffer>({
  max: 100,
  fetchMethod: (passphrase) =>
    promisify(scrypt)(passphrase, 'agentxin-playwright logins', 32) as Promise<Buffer>,
});

/** The value of `LOGIN_VARIABLE`, or undefined if this run does not remember logins. */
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

/**
 * Writes the key into a named pipe, so that it exists only in the kernel's buffer. A background
 * process keeps the pipe open until the call has read it.
 */
export async function sendLoginKey(sandbox: Sandbox, pipePath: string, key: string): Promise<void> {
  const pipe = shellWord(pipePath);
  const keepOpenScript = `n=0; while [ -p "$0" ] && [ $((n += 1)) -lt ${MAX_PIPE_POLLS} ]; do sleep 0.2; done; rm -f "$0"`;
  await sandbox.execute(
    `mkdir -p ${shellWord(posix.dirname(pipePath))} && rm -f ${pipe} && mkfifo -m 600 ${pipe} && exec 3<>${pipe} && echo ${key} >&3 && { sh -c ${shellWord(keepOpenScript)} ${pipe} </dev/null >/dev/null 2>&1 & }`,
  );
}
