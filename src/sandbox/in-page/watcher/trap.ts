import type { WorkTracker, WorkKind } from './work-tracker';

/** Facts about requests and timers that the work tracker does not keep. */
export interface Traffic {
  claimedUrls: Set<string>;
  sentWrite: boolean;
  shortIntervals: Set<unknown>;
  workerUrls: Set<string>;
}

type After = (result: unknown, args: unknown[], self: unknown) => unknown;

/**
 * Wraps a built-in so that `after` runs once it returns. The proxy keeps the function's name,
 * length and native look. The page's callbacks are never wrapped, and an error in `after` never
 * reaches the page.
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
