/**
 * While a write waits for a person's yes, the page's deadlines for it must not pass. This runs in each
 * frame under `confirmWrites`, and puts off the timers that were set together with such a request.
 */

import { CHANNEL, type WatcherRequest } from './protocol/watcher';
import { trap } from './watcher/trap';

/** A shorter timer is no deadline. */
const MIN_DEADLINE_MS = 500;
const TOGETHER_MS = 250;

interface Deadline {
  setAt: number;
  putOff(): void;
  /** It gets all its time again. */
  restart(): void;
}

const { setTimeout: startTimer, clearTimeout: stopTimer } = window;
const deadlines = new Map<unknown, Deadline>();
const putOff = new Set<Deadline>();
const requestStarts = new Set<{ at: number }>();
/** For a timer that has been restarted, its new id. */
const restarted = new Map<unknown, number>();

function forget(key: unknown): void {
  putOff.delete(deadlines.get(key) as Deadline);
  deadlines.delete(key);
  stopTimer(restarted.get(key));
  restarted.delete(key);
}

/** Whatever its method, since a GET may be a write too. */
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
      putOff: () => stopTimer(restarted.get(id) ?? id),
      restart: () => restarted.set(id, startTimer(fire, delay)),
    });
    return id;
  },
});
for (const name of ['clearTimeout', 'clearInterval']) trap(window, name, (_, [id]) => forget(id));

const patientTimeout = window.setTimeout;
AbortSignal.timeout = (delay): AbortSignal => {
  const controller = new AbortController();
  patientTimeout(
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
    putOff: () => (request.timeout = 0),
    restart: () => (request.timeout = performance.now() - setAt + timeout),
  });
});

addEventListener(CHANNEL, (event) => {
  const { question } = (event as CustomEvent<{ question: WatcherRequest }>).detail;
  if (question === 'go on') {
    for (const deadline of putOff) deadline.restart();
    putOff.clear();
  }
  if (question !== 'put off') return;
  const isForRequest = ({ setAt }: Deadline): boolean =>
    [...requestStarts].some(({ at }) => Math.abs(at - setAt) < TOGETHER_MS);
  for (const deadline of [...deadlines.values()].filter(isForRequest)) {
    deadline.putOff();
    putOff.add(deadline);
  }
});
