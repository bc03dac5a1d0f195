/**
 * The host does not kill a cancelled run's shell command. It writes a marker file, which we poll.
 */

import { existsSync } from 'node:fs';
import type { Caller } from '../../shared/protocol/caller';
import { Failure } from '../../shared/text/errors';
import { text } from '../../shared/text/text';
import { type Place, stateOf } from './deployment';

const CHECK_EVERY_MS = 50;

function isCancelled(place: Place, { call }: Caller): boolean {
  return existsSync(stateOf(place).cancelMark(call));
}

function cancelled(): Failure {
  return new Failure(
    'CANCELLED',
    text`The user has cancelled this run, so the command was stopped.`,
  );
}

export function refuseIfCancelled(place: Place, caller: Caller): void {
  if (isCancelled(place, caller)) throw cancelled();
}

/** Runs `work` with a signal that is aborted once the caller's run is cancelled. */
export async function untilCancelled<T>(
  place: Place,
  caller: Caller,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const cancelling = new AbortController();
  const check = (): void => {
    if (isCancelled(place, caller)) cancelling.abort(cancelled());
  };
  check();
  const timer = setInterval(check, CHECK_EVERY_MS);
  return work(cancelling.signal).finally(() => clearInterval(timer));
}
