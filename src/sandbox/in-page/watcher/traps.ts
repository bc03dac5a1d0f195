import type { WorkTracker } from './work-tracker';
import { trapOtherWork } from './other-traps';
import { trapRequests } from './request-traps';
import { trapTimers } from './timer-traps';
import { trap, type Traffic } from './trap';

export function installTraps(tracker: WorkTracker): Traffic {
  const traffic: Traffic = { claimedUrls: new Set(), sentWrite: false, shortIntervals: new Set() };
  trapTimers(tracker, traffic);
  trapRequests(tracker, traffic);
  trapOtherWork(tracker);
  for (const name of ['alert', 'confirm', 'prompt']) trap(window, name, () => tracker.resume());
  return traffic;
}
