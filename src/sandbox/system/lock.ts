import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { lock } from 'proper-lockfile';

/** The owner keeps touching the lock file. A pid would not work across containers. */
const LOCK_OPTIONS = {
  realpath: false,
  stale: 10_000,
  update: 1_000,
  onCompromised: () => undefined,
};
/** About half an hour, which is as long as the host waits for set-up. */
const RETRIES = { retries: 9_000, minTimeout: 10, maxTimeout: 200, factor: 1.1 };
const NOTICEABLE_WAIT_MS = 500;

/** Runs `work` under a file lock. `onWait` is called once if getting the lock takes a while. */
export async function withLock<T>(
  path: string,
  work: () => Promise<T>,
  onWait = (): void => undefined,
): Promise<T> {
  mkdirSync(dirname(path), { recursive: true });
  const waitTimer = setTimeout(onWait, NOTICEABLE_WAIT_MS);
  const release = await lock(path, LOCK_OPTIONS)
    .catch((error: NodeJS.ErrnoException) => {
      // Retry only if the lock is taken. The library would also retry a full or read-only disk.
      if (error.code !== 'ELOCKED') throw error;
      return lock(path, { ...LOCK_OPTIONS, retries: RETRIES });
    })
    .finally(() => clearTimeout(waitTimer));
  try {
    return await work();
  } finally {
    await release().catch(() => undefined);
  }
}

/** Long enough for the lock of a killed process to go stale. */
const UNTIL_STALE = { retries: 60, minTimeout: 200, maxTimeout: 200, factor: 1 };

/** Throws `busy` if a live process keeps the lock. `lost` aborts if this process stalls and another takes the lock over. */
export async function withLockUnlessBusy<T>(
  path: string,
  work: (lost: AbortSignal) => Promise<T>,
  busy: Error,
): Promise<T> {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const lost = new AbortController();
  const options = { ...LOCK_OPTIONS, retries: UNTIL_STALE, onCompromised: () => lost.abort(busy) };
  const release = await lock(path, options).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'ELOCKED' ? busy : error;
  });
  try {
    return await work(lost.signal);
  } finally {
    await release().catch(() => undefined);
  }
}
