/**
 * The state directory can vanish while the workspace lasts. An empty file in the workspace marks
 * each browser that has something to lose, so that its agent can then be told.
 */
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { digest } from '../../shared/secrets/digest';
import { Layout } from '../../shared/protocol/layout';
import { logFault } from '../system/faults';
import { remove, writeAtomic } from '../system/files';
import { keepStepsForLinks } from './closed-views';
import type { Place } from './deployment';
import type { Session } from './session';

function markOf({ workspace }: Place, { directory }: Session): string {
  const name = digest(join(basename(dirname(directory)), basename(directory)));
  return join(new Layout(workspace).root, 'opened', name);
}

export function markOpen(place: Place, session: Session): void {
  writeAtomic(markOf(place, session), '');
}

/** Forgets a closed browser. One with a persistent profile stays marked. */
export function forgetBrowser(place: Place, session: Session): void {
  try {
    keepStepsForLinks(session);
  } catch (error) {
    // A full disk must not keep a login from being forgotten.
    logFault("keeping a closed browser's steps", error);
  }
  session.forget();
  if (!existsSync(session.directory)) remove(markOf(place, session));
}

/** True once for a browser whose files are gone although nobody closed it. */
export function takeLostLogin(place: Place, session: Session): boolean {
  const mark = markOf(place, session);
  if (existsSync(session.directory) || !existsSync(mark)) return false;
  remove(mark);
  return true;
}

export function wasOpened(place: Place, session: Session): boolean {
  return existsSync(markOf(place, session));
}
