import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { lock } from 'proper-lockfile';

/** The holder touches the lock while it lives. Process ids would not do: holders may be in different containers. */
const STALE_MS = 10_000;

export async function withLock<T>(
  path: string,
  work: () => Promise<T>,
  onWait?: () => void,
): Promise<T> {
  mkdirSync(dirname(path), { recursive: true });
  for (let tries = 0; ; tries += 1) {
    const release = await lock(path, {
      realpath: false,
      stale: STALE_MS,
      update: 1_000,
      onCompromised: () => undefined,
    }).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ELOCKED') throw error;
    });
    if (release) return work().finally(() => release().catch(() => undefined));
    if (tries === 25) onWait?.();
    await sleep(Math.min(10 + tries, 200));
  }
}
