/**
 * Locates the files of `state-save` and `state-load`. Logins are never saved in a shared workspace.
 */

import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { isInside } from '../../shared/protocol/layout';
import { outputDirOf, type Place } from './deployment';

/** `file` is absolute. With a shared workspace, it is mapped into the conversation's own folder. */
export function loginFileToSave(place: Place, conversation: string, file: string): string {
  const outputDir = outputDirOf(place, conversation);
  if (!place.settings.isWorkspaceShared || isInside(outputDir, file)) return file;
  const name = isInside(place.workspace, file) ? relative(place.workspace, file) : file;
  return join(outputDir, name);
}

export function loginFileToLoad(place: Place, conversation: string, file: string): string {
  const saved = loginFileToSave(place, conversation, file);
  return existsSync(saved) ? saved : file;
}
