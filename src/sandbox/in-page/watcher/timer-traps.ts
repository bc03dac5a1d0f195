import type { WorkTracker, WorkKind } from './work-tracker';
import { begin, prototypeOf, trap, type Traffic } from './trap';

/** A longer timer is a clock or an expiry, not a debounce. */
const SHORT_TIMER_MS = 1_000;
/** Stock never waits longer than this after an action. */
const RELEVANT_TIMER_MS = 6_000;

export function trapTimers(tracker: WorkTracker, traffic: Traffic): void {
  const timers = new Map<unknown, ((cancelled: boolean) => void)[]>();
  const remember = (id: unknown, ...works: ReturnType<WorkTracker['start']>[]): void => {
    if (timers.size > 5_000) timers.clear();
    timers.set(
      id,
      works.map(({ finish }) => finish),
    );
  };
  const cancel = (id: unknown): void => {
    timers.get(id)?.forEach((finish) => finish(true));
    timers.delete(id);
    traffic.shortIntervals.delete(id);
  };
  const timer = (delay: number): WorkKind => ({
    label: `a ${Math.round(delay)} ms timer`,
    sureToEnd: delay < SHORT_TIMER_MS,
    delay,
  });
  const delayIn = (args: unknown[]): number => Math.max(Number(args[1]) || 0, 0);

  trap(
    window,
    'setTimeout',
    (id, args) =>
      void (
        delayIn(args) <= RELEVANT_TIMER_MS && remember(id, begin(tracker, timer(delayIn(args))))
      ),
  );
  trap(window, 'setInterval', (id, args) => {
    const delay = delayIn(args);
    if (delay <= 600) traffic.shortIntervals.add(id);
    if (delay < SHORT_TIMER_MS)
      remember(id, begin(tracker, timer(delay)), begin(tracker, { label: '', sureToEnd: false }));
  });
  trap(window, 'requestAnimationFrame', (id) =>
    remember(
      `frame ${id}`,
      begin(tracker, { label: 'an animation frame', sureToEnd: true, delay: 0 }),
    ),
  );
  trap(window, 'requestIdleCallback', (id) =>
    remember(`idle ${id}`, begin(tracker, { label: '', sureToEnd: true, delay: 30 })),
  );
  for (const name of ['clearTimeout', 'clearInterval']) trap(window, name, (_, [id]) => cancel(id));
  trap(window, 'cancelAnimationFrame', (_, [id]) => cancel(`frame ${id}`));
  trap(window, 'cancelIdleCallback', (_, [id]) => cancel(`idle ${id}`));
  // Frameworks use messages to split a long render into tasks.
  trap(
    prototypeOf('MessagePort'),
    'postMessage',
    () => void begin(tracker, { label: '', sureToEnd: true, delay: 0 }),
  );
}
