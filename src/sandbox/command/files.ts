import { mkdirSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Place } from '../session/deployment';
import { loginFileToLoad, loginFileToSave } from '../session/login-files';
import type { Command } from './parse';
import type { CommandRequest } from './request';

/** The request, with the place of the login file that it names, if it names one. */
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
