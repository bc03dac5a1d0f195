/** A closed browser's links still show its steps, until they expire. Nothing else of it is kept. */
import { randomUUID } from 'node:crypto';
import { basename, join } from 'node:path';
import type { ViewRequest, ViewState } from '../../shared/protocol/live-view';
import type { ShownStep } from '../../shared/protocol/steps';
import { entriesOf, readJson, writePrivateJson } from '../system/files';
import { type StoredLink, validLinks } from './links';
import type { Session } from './session';
import { asShown, stepsFor, stepsOf } from './steps';

/** In the state directory. */
export const CLOSED_VIEWS = 'closed-views';

interface ClosedView {
  links: Pick<StoredLink, 'id' | 'expiresAt'>[];
  steps: ShownStep[];
}

/** It is outside the session's folder, which a later browser of the same name takes over. */
function folderOf(session: Session): string {
  return join(session.directory, '../../..', CLOSED_VIEWS);
}

/** Call it before the session's files are removed. */
export function keepStepsForLinks(session: Session): void {
  const links = validLinks(session).map(({ id, expiresAt }) => ({ id, expiresAt }));
  if (!links.length) return;
  const view: ClosedView = { links, steps: stepsOf(session).map(asShown) };
  writePrivateJson(join(folderOf(session), `${session.id}-${randomUUID()}.json`), view);
}

/** The answer for a link that is none of the open browser's. */
export function closedViewFor(session: Session, request: ViewRequest): ViewState {
  const hasLink = (view: ClosedView | undefined): boolean =>
    view?.links.some(({ id, expiresAt }) => id === request.link && expiresAt > Date.now()) ?? false;
  const view = entriesOf(folderOf(session))
    .filter((file) => basename(file).startsWith(`${session.id}-`))
    .map((file) => readJson<ClosedView>(file))
    .find(hasLink);
  return view ? { state: 'closed', steps: stepsFor(request, view.steps) } : { state: 'ended' };
}
