/**
 * Keeps the page from timing out a write that is waiting for approval. It runs in each frame under
 * `confirmWrites`, and suspends the timers that were set at about the same time as a pending
 * request.
 */

import { CHANNEL, type WatcherRequest } from './protocol/watcher';
import { trap } from './watcher/trap';

/** A shorter timer is not a request timeout. */
const MIN_DEADLINE_MS = 500;
const SAME_MOMENT_MS = 250;

interface Deadline {
  setAt: number;
  suspend(): void;
  /** Restarts the timer with its full delay. */
  restart(): void;
}

const { setTimeout: startTimer, clearTimeout: stopTimer } = window;
const deadlines = new Map<unknown, Deadline>();
const suspended = new Set<Deadline>();
const requestStarts = new Set<{ at: number }>();
/** Maps a restarted timer's original id to its new one. */
const restarted = new Map<unknown, number>();

function forget(key: unknown): void {
  suspended.delete(deadlines.get(key) as Deadline);
  deadlines.delete(key);
  stopTimer(restarted.get(key));
  restarted.delete(key);
}

/** Tracks a request of any method, since a GET can be a write too. Call the result when it ends. */
function noteRequest(): () => void {
  const start = { at: performance.now() };
  requestStarts.add(start);
  return () => requestStarts.delete(start);
}

window.setTimeout = new Proxy(startTimer, {
  apply(_, __, [callback, delay, ...rest]): number {
    if (typeof callback !== 'function' || !(delay >= MIN_DEADLINE_MS))
      return startTimer(callback, delay, ...rest);
    const fire = (): void => {
      forget(id);
      callback.apply(window, rest);
    };
    const id: number = startTimer(fire, delay);
    deadlines.set(id, {
      setAt: performance.now(),
      suspend: () => stopTimer(restarted.get(id) ?? id),
      restart: () => restarted.set(id, startTimer(fire, delay)),
    });
    return id;
  },
});
for (const name of ['clearTimeout', 'clearInterval']) trap(window, name, (_, [id]) => forget(id));

const suspendableTimeout = window.setTimeout;
AbortSignal.timeout = (delay): AbortSignal => {
  const controller = new AbortController();
  suspendableTimeout(
    () => controller.abort(new DOMException('signal timed out', 'TimeoutError')),
    delay,
  );
  return controller.signal;
};

trap(window, 'fetch', (answer) => (answer as Promise<Response>).finally(noteRequest()));

trap(XMLHttpRequest.prototype, 'send', (_, __, self) => {
  const request = self as XMLHttpRequest;
  const { timeout } = request;
  const setAt = performance.now();
  const end = noteRequest();
  request.addEventListener('loadend', () => void (end(), forget(request)), { once: true });
  if (!timeout) return;
  deadlines.set(request, {
    setAt,
    suspend: () => (request.timeout = 0),
    restart: () => (request.timeout = performance.now() - setAt + timeout),
  });
});

addEventListener(CHANNEL, (event) => {
  const { question } = (event as CustomEvent<{ question: WatcherRequest }>).detail;
  if (question === 'go on') {
    for (const deadline of suspended) deadline.restart();
    suspended.clear();
  }
  if (question !== 'put off') return;
  const isForRequest = ({ setAt }: Deadline): boolean =>
    [...requestStarts].some(({ at }) => Math.abs(at - setAt) < SAME_MOMENT_MS);
  for (const deadline of [...deadlines.values()].filter(isForRequest)) {
    deadline.suspend();
    suspended.add(deadline);
  }
});
