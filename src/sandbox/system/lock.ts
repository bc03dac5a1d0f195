import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { lock } from 'proper-lockfile';

/** The holder touches the lock while it lives. Process ids would not do: holders may be in different containers. */
const TOUCHING = { realpath: false, stale: 10_000, update: 1_000, onCompromised: () => undefined };
/** About half an hour, which is as long as the host waits for set-up. */
const RETRIES = { retries: 9_000, minTimeout: 10, maxTimeout: 200, factor: 1.1 };
const NOTICEABLE_WAIT_MS = 500;

/** `onWait` is called once if another process holds the lock for a while. */
export async function withLock<T>(
  path: string,
  work: () => Promise<T>,
  onWait = (): void => undefined,
): Promise<T> {
  mkdirSync(dirname(path), { recursive: true });
  const waiting = setTimeout(onWait, NOTICEABLE_WAIT_MS);
  const release = await lock(path, TOUCHING)
    .catch((error: NodeJS.ErrnoException) => {
      // The library would retry a full or read-only disk just the same.
      if (error.code !== 'ELOCKED') throw error;
      return lock(path, { ...TOUCHING, retries: RETRIES });
    })
    .finally(() => clearTimeout(waiting));
  try {
    return await work();
  } finally {
    await release().catch(() => undefined);
  }
}
