import { setMaxListeners } from 'node:events';

import pWaitFor from 'p-wait-for';

// Each poll adds a listener to its deadline's signal, and Node would print a warning at the eleventh.
setMaxListeners(0);

/** What a wait gives when its time is up. */
export const TIMED_OUT = 'timed out';
export type TimedOut = typeof TIMED_OUT;

const MAX_TIMER_MS = 2 ** 31 - 1;

interface PollOptions {
  timeoutMs: number;
  intervalMs?: number;
  signal?: AbortSignal;
}

/** Asks again and again until the condition holds, and at least once. */
export function until(
  holds: () => boolean | Promise<boolean>,
  { timeoutMs, intervalMs = 10, signal }: PollOptions,
): Promise<'held' | TimedOut> {
  const check = async (): Promise<boolean | ReturnType<typeof pWaitFor.resolveWith<'held'>>> =>
    (await holds()) && pWaitFor.resolveWith('held' as const);
  const timeout = { milliseconds: Math.max(0, Math.ceil(timeoutMs)), fallback: () => TIMED_OUT };
  return pWaitFor(check, { interval: intervalMs, timeout, signal }) as Promise<'held' | TimedOut>;
}

/** The value of `work`, unless it takes too long or `signal` aborts. The work itself goes on. */
export function within<T>(
  timeoutMs: number,
  work: Promise<T>,
  signal?: AbortSignal,
): Promise<T | TimedOut> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = (): void => reject(signal?.reason);
    const timer = setTimeout(resolve, Math.min(timeoutMs, MAX_TIMER_MS), TIMED_OUT);
    signal?.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
    });
  });
}

/** The value of `work`, or `substitute` when it fails or takes too long. */
export function valueOr<T, S = T>(
  substitute: S,
  timeoutMs: number,
  work: Promise<T>,
): Promise<T | S> {
  return within(timeoutMs, work).then(
    (value) => (value === TIMED_OUT ? substitute : value),
    () => substitute,
  );
}
