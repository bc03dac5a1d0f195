/**
 * Tracks whether a person controls a browser. Stored in a file, since the launcher needs it too.
 */
import { existsSync } from 'node:fs';
import { Failure } from '../../shared/text/errors';
import { text } from '../../shared/text/text';
import { deadlineMs } from '../system/deadlines';
import { readJson, remove, writePrivateJson } from '../system/files';
import { Session } from './session';

interface Control {
  until: number;
  viewer?: string;
}

function controlOf(session: Session): Control | undefined {
  const file = session.file('control.json');
  return existsSync(file) ? readJson<Control>(file) : undefined;
}

export function isControlled(session: Session): boolean {
  return (controlOf(session)?.until ?? 0) > Date.now();
}

/** The viewer that has control, or that had it until it expired. */
export function controllerOf(session: Session): string | undefined {
  return controlOf(session)?.viewer;
}

/**
 * Extends control by the idle timeout, but not past the link's expiry, after which the person could
 * no longer release it.
 */
export function keepControl(session: Session, viewer: string, linkEndsAt: number): void {
  writePrivateJson(session.file('control.json'), {
    until: Math.min(Date.now() + deadlineMs('CONTROL'), linkEndsAt),
    viewer,
  });
}

export function releaseControl(session: Session): void {
  remove(session.file('control.json'));
}

export function refuseIfControlled(session: Session): void {
  if (!isControlled(session)) return;
  throw new Failure(
    'PERSON_IN_CONTROL',
    text`A person has taken control of this browser, so the command did not run.`,
  );
}
