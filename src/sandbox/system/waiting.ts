import { setTimeout as sleep } from 'node:timers/promises';

/** Polls until `read` gives something, or the time is up. */
export async function until<T>(
  read: () => T | Promise<T>,
  timeoutMs: number,
  intervalMs = 10,
): Promise<T | undefined> {
  for (const end = Date.now() + timeoutMs; ; await sleep(intervalMs)) {
    const value = await read();
    if (value) return value;
    if (Date.now() >= end) return undefined;
  }
}

/** The value of `work`, or undefined when it takes longer than `timeoutMs`. The work itself goes on. */
export function within<T>(timeoutMs: number, work: Promise<T>): Promise<T | undefined> {
  let timer: NodeJS.Timeout;
  const late = new Promise<undefined>(
    (resolve) => (timer = setTimeout(() => resolve(undefined), timeoutMs)),
  );
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}
