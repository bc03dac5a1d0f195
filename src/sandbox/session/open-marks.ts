/**
 * The state directory can be lost while the workspace survives. An empty file in the workspace
 * marks each browser that has saved state, so that we can tell the agent when that state is gone.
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

/** Deletes a closed browser's files. A browser with a persistent profile keeps its marker. */
export function forgetBrowser(place: Place, session: Session): void {
  try {
    keepStepsForLinks(session);
  } catch (error) {
    // A full disk must not prevent the login from being deleted.
    logFault("keeping a closed browser's steps", error);
  }
  session.forget();
  if (!existsSync(session.directory)) remove(markOf(place, session));
}

/** Whether the browser's files are gone although it was never closed. Reports this only once. */
export function takeLostLogin(place: Place, session: Session): boolean {
  const mark = markOf(place, session);
  if (existsSync(session.directory) || !existsSync(mark)) return false;
  remove(mark);
  return true;
}

export function wasOpened(place: Place, session: Session): boolean {
  return existsSync(markOf(place, session));
}
