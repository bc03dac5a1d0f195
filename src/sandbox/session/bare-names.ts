/**
 * Where a file lies that the agent names without a folder. In a workspace that users share, such a
 * file is in the conversation's private folder. Only a path that is spelled out reaches the workspace.
 */
import { existsSync, mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isInside } from '../../shared/protocol/layout';
import { AgentError } from '../../shared/text/errors';
import { text, word } from '../../shared/text/text';
import { outputDirOf, type Place } from './deployment';

export interface Whereabouts {
  deployment: Place;
  caller: { conversation: string };
  cwd: string;
}

/** Undefined for a name that means what it means to the shell. */
function privatePathOf({ deployment, caller, cwd }: Whereabouts, name: string): string | undefined {
  const isBare = !name.includes('/') && !['', '.', '..'].includes(name);
  if (!isBare || !deployment.settings.isWorkspaceShared) return undefined;
  const folder = outputDirOf(deployment, caller.conversation);
  return isInside(folder, cwd) ? undefined : join(folder, name);
}

/** Creates the folder if it is missing. */
export function privateFolderOf({ deployment, caller }: Omit<Whereabouts, 'cwd'>): string {
  const folder = outputDirOf(deployment, caller.conversation);
  mkdirSync(folder, { recursive: true });
  return folder;
}

export function fileToWrite(where: Whereabouts, name: string): string {
  return privatePathOf(where, name) ? join(privateFolderOf(where), name) : name;
}

export function fileToRead(where: Whereabouts, name: string): string {
  const privatePath = privatePathOf(where, name);
  if (!privatePath || !existsSync(privatePath)) return name;
  if (!existsSync(resolve(where.cwd, name))) return privatePath;
  throw new AgentError(
    text`Two files are named ${name}. For this conversation's own, write ${word(privatePath)}. For the one in the current folder, write ${word(`./${name}`)}`,
  );
}

/** A profile that is in the current folder already keeps its logins. */
export function profileToUse(where: Whereabouts, name: string): string {
  return existsSync(resolve(where.cwd, name)) ? fileToRead(where, name) : fileToWrite(where, name);
}
