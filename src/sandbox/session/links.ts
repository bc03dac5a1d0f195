/** A browser's live view links. They are deleted with its files, so none opens a later browser. */
import { randomBytes } from 'node:crypto';
import { linkIdOf, linkKeyOf, type ViewLink } from '../../shared/protocol/live-view';
import { deadlineMs } from '../system/deadlines';
import { readJson, writePrivateJson } from '../system/files';
import { Session } from './session';

const MAX_LINKS = 20;

export interface StoredLink {
  id: string;
  key: string;
  expiresAt: number;
}

export function validLinks(session: Session): StoredLink[] {
  const links = readJson<StoredLink[]>(session.file('links.json')) ?? [];
  return links.filter(({ expiresAt }) => expiresAt > Date.now());
}

export function createLink(session: Session, name: string): ViewLink {
  const token = randomBytes(24).toString('hex');
  const expiresAt = Date.now() + deadlineMs('VIEW_LINK');
  const stored = { id: linkIdOf(token), key: linkKeyOf(token), expiresAt };
  writePrivateJson(session.file('links.json'), [...validLinks(session), stored].slice(-MAX_LINKS));
  return { token, session: name, expiresAt };
}

/** Undefined for an unknown or expired link. */
export function linkWithId(session: Session, id: string): StoredLink | undefined {
  return validLinks(session).find((link) => link.id === id);
}
