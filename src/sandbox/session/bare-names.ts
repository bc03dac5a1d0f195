/**
 * Resolves bare file names (those without a folder). If users share the workspace, a bare name
 * refers to the conversation's private folder, and only an explicit path reaches the workspace.
 */
import { existsSync, mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isInside } from '../../shared/protocol/layout';
import { AgentError } from '../../shared/text/errors';
import { text, word } from '../../shared/text/text';
import { outputDirOf, type Place } from './deployment';

export interface FileContext {
  deployment: Place;
  caller: { conversation: string };
  cwd: string;
}

/** Undefined if the name should resolve against the current folder as usual. */
function privatePathOf({ deployment, caller, cwd }: FileContext, name: string): string | undefined {
  const isBare = !name.includes('/') && !['', '.', '..'].includes(name);
  if (!isBare || !deployment.settings.isWorkspaceShared) return undefined;
  const folder = outputDirOf(deployment, caller.conversation);
  return isInside(folder, cwd) ? undefined : join(folder, name);
}

/** Creates the folder if it is missing. */
export function privateFolderOf({ deployment, caller }: Omit<FileContext, 'cwd'>): string {
  const folder = outputDirOf(deployment, caller.conversation);
  mkdirSync(folder, { recursive: true });
  return folder;
}

export function fileToWrite(where: FileContext, name: string): string {
  return privatePathOf(where, name) ? join(privateFolderOf(where), name) : name;
}

export function fileToRead(where: FileContext, name: string): string {
  const privatePath = privatePathOf(where, name);
  if (!privatePath || !existsSync(privatePath)) return name;
  if (!existsSync(resolve(where.cwd, name))) return privatePath;
  throw new AgentError(
    text`Two files are named ${name}. For this conversation's own, write ${word(privatePath)}. For the one in the current folder, write ${word(`./${name}`)}`,
  );
}

/** Prefers an existing profile in the current folder, so that its logins are kept. */
export function profileToUse(where: FileContext, name: string): string {
  return existsSync(resolve(where.cwd, name)) ? fileToRead(where, name) : fileToWrite(where, name);
}
