import { mkdirSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { fileToRead, fileToWrite, profileToUse, type FileContext } from '../session/bare-names';
import type { Place } from '../session/deployment';
import { loginFileToLoad, loginFileToSave } from '../session/login-files';
import type { Command } from './parse';
import type { CommandRequest } from './request';

/** Replaces the request's login file argument, if it has one, with the file's real path. */
export function withLoginFile(
  { verb, request }: Pick<Command, 'verb' | 'request'>,
  place: Place,
  conversation: string,
  cwd: string,
): CommandRequest {
  if (!verb.loginFile || !request.args.length) return request;
  const locate = verb.loginFile === 'saves' ? loginFileToSave : loginFileToLoad;
  const file = locate(place, conversation, resolve(cwd, request.args[0]));
  if (verb.loginFile === 'saves') mkdirSync(dirname(file), { recursive: true });
  return { ...request, args: [file] };
}

type Locate = (where: FileContext, name: string) => string;

/** Verbs whose arguments are files, other than login files. */
const FILE_ARGUMENTS = new Map<string, Locate>([
  ['video-start', fileToWrite],
  ['upload', fileToRead],
  ['share', fileToRead],
]);

/** Verbs with a flag that names an input file or profile. Elsewhere `--filename` is an output. */
const FILE_FLAGS = new Map<string, [flag: string, locate: Locate]>([
  ['run-code', ['filename', fileToRead]],
  ['drop', ['path', fileToRead]],
  ['open', ['profile', profileToUse]],
]);

/** Tells stock to choose a file name itself. */
const AUTOMATIC_NAME = '<auto>';

/** Resolves the request's bare file names: see session/bare-names.ts. */
export function withPrivateFiles(
  { verb, request }: Pick<Command, 'verb' | 'request'>,
  where: FileContext,
): CommandRequest {
  const readsFile = verb.name === 'read' && !verb.needsTab;
  const locateArgument = readsFile ? fileToRead : FILE_ARGUMENTS.get(verb.name);
  const args = request.args.map((arg) => locateArgument?.(where, arg) ?? arg);

  const [flag, locate] = FILE_FLAGS.get(verb.name) ?? ['filename', fileToWrite];
  const stockFlags = { ...request.stockFlags };
  const given = stockFlags[flag];
  if (Array.isArray(given)) stockFlags[flag] = given.map((name) => locate(where, name));
  if (typeof given === 'string' && given !== AUTOMATIC_NAME)
    stockFlags[flag] = locate(where, given);
  return { ...request, args, stockFlags };
}
