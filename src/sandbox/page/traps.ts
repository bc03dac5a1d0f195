import type { Ledger } from './ledger';
import { trapOtherWork } from './other-traps';
import { trapRequests } from './request-traps';
import { trapTimers } from './timer-traps';
import { trap, type Traffic } from './trap';

export function installTraps(ledger: Ledger): Traffic {
  const traffic: Traffic = { claimedUrls: new Set(), wrote: false, shortIntervals: new Set() };
  trapTimers(ledger, traffic);
  trapRequests(ledger, traffic);
  trapOtherWork(ledger);
  for (const name of ['alert', 'confirm', 'prompt']) trap(window, name, () => ledger.resume());
  return traffic;
}
