import { setMaxListeners } from 'node:events';

import pWaitFor from 'p-wait-for';

// Each poll adds a listener to its abort signal, and Node warns above ten listeners.
setMaxListeners(0);

/** The result of a wait that timed out. */
export const TIMED_OUT = 'timed out';
export type TimedOut = typeof TIMED_OUT;

const MAX_TIMER_MS = 2 ** 31 - 1;

interface PollOptions {
  timeoutMs: number;
  intervalMs?: number;
  signal?: AbortSignal;
}

/** Polls until the condition is true or the timeout passes. Checks at least once. */
export function until(
  condition: () => boolean | Promise<boolean>,
  { timeoutMs, intervalMs = 10, signal }: PollOptions,
): Promise<'satisfied' | TimedOut> {
  const check = async (): Promise<boolean | ReturnType<typeof pWaitFor.resolveWith<'satisfied'>>> =>
    (await condition()) && pWaitFor.resolveWith('satisfied' as const);
  const timeout = { milliseconds: Math.max(0, Math.ceil(timeoutMs)), fallback: () => TIMED_OUT };
  return pWaitFor(check, { interval: intervalMs, timeout, signal }) as Promise<
    'satisfied' | TimedOut
  >;
}

/** Awaits `work` with a timeout, and rejects if `signal` aborts. The work is not cancelled. */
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

/** The result of `work`, or `substitute` if it fails or times out. */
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
