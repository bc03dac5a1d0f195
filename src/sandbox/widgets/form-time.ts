/**
 * Splits the time of `fill-form`, so that it can still list what it has set before the deadline.
 */

import type { TabCall } from '../actions/call';
import { deadlineMs } from '../system/deadlines';
import { TIMED_OUT, type TimedOut, within } from '../system/waiting';

/** Time to finish the current field, read the form back and reply. */
const MARGIN_MS = 30_000;

export interface Schedule {
  /** No field is started after this time. */
  lastStartAt: number;
  /** The current field is abandoned at this time. */
  settingEndsAt: number;
  readingEndsAt: number;
}

export function scheduleFor({ endsAt }: TabCall): Schedule {
  const allowedMs = Math.min(endsAt - Date.now(), deadlineMs('COMMAND'));
  const marginMs = Math.min(MARGIN_MS, allowedMs / 2);
  const deadline = Date.now() + allowedMs;
  return {
    lastStartAt: deadline - marginMs,
    settingEndsAt: deadline - 0.7 * marginMs,
    readingEndsAt: deadline - 0.5 * marginMs,
  };
}

/** Runs `work` until `endsAt`. After that it is aborted, and sends nothing more to the page. */
export async function runUntil<T>(
  call: TabCall,
  endsAt: number,
  work: (call: TabCall) => Promise<T>,
): Promise<T | TimedOut> {
  const late = new AbortController();
  const signal = AbortSignal.any([call.signal, late.signal]);
  const working = call.browser.stock.stoppable(signal, () => work({ ...call, signal }));
  const result = await within(Math.max(0, endsAt - Date.now()), working);
  if (result === TIMED_OUT) late.abort();
  return result;
}
