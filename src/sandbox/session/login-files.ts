/** Where the files of `state-save` and `state-load` are. A login never lies in a shared workspace. */

import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { isInside } from '../../shared/protocol/layout';
import { outputDirOf, type Place } from './deployment';

/** `file` is a whole path. In a shared workspace, it only names a place in the conversation's own folder. */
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
