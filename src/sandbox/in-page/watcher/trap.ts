import type { WorkTracker, WorkKind } from './work-tracker';

/** What the traps know about requests and timers beyond the tracker. */
export interface Traffic {
  claimedUrls: Set<string>;
  sentWrite: boolean;
  shortIntervals: Set<unknown>;
  workerUrls: Set<string>;
}

type After = (result: unknown, args: unknown[], self: unknown) => unknown;

/**
 * Runs `after` once the real function has returned. A proxy keeps the function's name, length and native look,
 * the page's callbacks are never wrapped, and a fault of ours stays ours.
 */
export function trap(
  owner: object | undefined,
  name: string,
  after: After,
  part: 'value' | 'get' | 'set' = 'value',
): void {
  const descriptor = owner && Object.getOwnPropertyDescriptor(owner, name);
  if (typeof descriptor?.[part] !== 'function') return;
  const proxy = new Proxy(descriptor[part], {
    apply(target, self, args) {
      const result = Reflect.apply(target, self, args);
      try {
        return after(result, args, self) ?? result;
      } catch {
        return result;
      }
    },
  });
  Object.defineProperty(owner, name, { ...descriptor, [part]: proxy });
}

export const prototypeOf = (name: string): object | undefined =>
  (window as unknown as Record<string, { prototype: object } | undefined>)[name]?.prototype;

export function begin(tracker: WorkTracker, kind: WorkKind): ReturnType<WorkTracker['start']> {
  return tracker.start(`${kind.delay} ${new Error().stack}`, kind);
}
