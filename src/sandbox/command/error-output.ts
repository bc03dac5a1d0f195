import { stripVTControlCharacters } from 'node:util';
import { AgentError, diskFailure, messageOf } from '../../contract/errors';
import { optionsIn } from '../../contract/refusals';
import { NotOpenError } from '../session/session';
import type { Output } from '../session/wire';
import { UsageError } from './command-line';

/** Playwright starts an error with the function that called it, which here is one of ours. */
const CALLER_NAME = /(^|Error: |"error": ")(?:object|tab|proxy)\.\w+: /gm;

/** An error without colour codes, stack frames and internal names. */
export function plainError(text: string): string {
  return stripVTControlCharacters(text.replace(/\\u001b\[[\d;]*m/g, ''))
    .replace(CALLER_NAME, '$1')
    .replace(/\n +at .*(?::\d+\)?|<anonymous>\)?|\(index \d+\))(?: \{)?(?=\n|$)/g, '')
    .trimEnd();
}

export function errorOutput(error: unknown, argv: string[]): Output {
  const message = plainError(
    error instanceof AgentError
      ? error.message
      : (diskFailure(messageOf(error))?.message ?? messageOf(error)),
  );
  const summary = error instanceof NotOpenError ? message.split('\n')[0] : message;
  if (optionsIn(argv).includes('--json'))
    return { exitCode: 1, stdout: JSON.stringify({ isError: true, error: summary }, null, 2) };
  if (error instanceof NotOpenError) return { exitCode: 1, stdout: message };
  return error instanceof UsageError
    ? { exitCode: 1, stdout: '', stderr: message }
    : { exitCode: 1, stdout: `### Error\n${message}` };
}
