/** Keeps a closed browser's steps, and nothing else, so its links work until they expire. */
import { randomUUID } from 'node:crypto';
import { basename, join } from 'node:path';
import type { ViewRequest, ViewState } from '../../shared/protocol/live-view';
import type { ShownStep } from '../../shared/protocol/steps';
import { entriesOf, readJson, writePrivateJson } from '../system/files';
import { type StoredLink, validLinks } from './links';
import type { Session } from './session';
import { asShown, stepsFor, stepsOf } from './steps';

/** The folder's name in the state directory. */
export const CLOSED_VIEWS = 'closed-views';

interface ClosedView {
  links: Pick<StoredLink, 'id' | 'expiresAt'>[];
  steps: ShownStep[];
}

/** Outside the session's folder, which a later browser with the same name would reuse. */
function folderOf(session: Session): string {
  return join(session.directory, '../../..', CLOSED_VIEWS);
}

/** Must be called before the session's files are removed. */
export function keepStepsForLinks(session: Session): void {
  const links = validLinks(session).map(({ id, expiresAt }) => ({ id, expiresAt }));
  if (!links.length) return;
  const view: ClosedView = { links, steps: stepsOf(session).map(asShown) };
  writePrivateJson(join(folderOf(session), `${session.id}-${randomUUID()}.json`), view);
}

/** The response for a link that does not belong to the currently open browser. */
export function closedViewFor(session: Session, request: ViewRequest): ViewState {
  const hasLink = (view: ClosedView | undefined): boolean =>
    view?.links.some(({ id, expiresAt }) => id === request.link && expiresAt > Date.now()) ?? false;
  const view = entriesOf(folderOf(session))
    .filter((file) => basename(file).startsWith(`${session.id}-`))
    .map((file) => readJson<ClosedView>(file))
    .find(hasLink);
  return view ? { state: 'closed', steps: stepsFor(request, view.steps) } : { state: 'ended' };
}
