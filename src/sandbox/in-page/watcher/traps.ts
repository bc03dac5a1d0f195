import { trapOtherWork } from './other-traps';
import { trapRequests } from './request-traps';
import { trapTimers } from './timer-traps';
import { prototypeOf, type Traffic, trap } from './trap';
import type { WorkTracker } from './work-tracker';

function trapWorkers({ workerUrls }: Traffic): void {
  const note = (url: unknown): void =>
    void workerUrls.add(new URL(String(url), document.baseURI).href);
  trap(prototypeOf('Worklet'), 'addModule', (_, [url]) => note(url));
  if (!('SharedWorker' in window)) return;
  window.SharedWorker = new Proxy(SharedWorker, {
    construct(target, args, newTarget): object {
      const worker = Reflect.construct(target, args, newTarget);
      note(args[0]);
      return worker;
    },
  });
}

export function installTraps(tracker: WorkTracker): Traffic {
  const traffic: Traffic = {
    claimedUrls: new Set(),
    sentWrite: false,
    shortIntervals: new Set(),
    workerUrls: new Set(),
  };
  trapTimers(tracker, traffic);
  trapRequests(tracker, traffic);
  trapOtherWork(tracker);
  trapWorkers(traffic);
  for (const name of ['alert', 'confirm', 'prompt']) trap(window, name, () => tracker.resume());
  return traffic;
}
