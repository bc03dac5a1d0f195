import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Caller } from '../../contract/caller';
import { AgentError, codeIn, diskFailure, messageOf } from '../../contract/errors';
import type { JournalEntry } from '../../contract/journal';
import { Layout } from '../../contract/layout';
import { verbIn } from '../../contract/refusals';
import { categoryOf } from '../../contract/verbs';
import { UsageError } from './command-line';
import { NotOpenError } from './session';
import type { Output } from './wire';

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
    error instanceof AgentError ? error.message : (diskFailure(messageOf(error))?.message ?? messageOf(error)),
  );
  const summary = error instanceof NotOpenError ? message.split('\n')[0] : message;
  const options = argv.slice(0, argv.includes('--') ? argv.indexOf('--') : undefined);
  if (options.includes('--json')) return { exitCode: 1, stdout: JSON.stringify({ isError: true, error: summary }, null, 2) };
  if (error instanceof NotOpenError) return { exitCode: 1, stdout: message };
  return error instanceof UsageError
    ? { exitCode: 1, stdout: '', stderr: message }
    : { exitCode: 1, stdout: `### Error\n${message}` };
}

/** Notes one invocation for the host's audit. */
export function journal(
  workspace: string,
  caller: Caller,
  argv: string[],
  output: Output,
  seen?: Pick<JournalEntry, 'origins' | 'blocked'>,
): void {
  if (!caller.audited) return;
  const verb = verbIn(argv) ?? '';
  const ok = output.exitCode === 0;
  // An unknown word could be typed text.
  const entry: JournalEntry = {
    verb: categoryOf(verb) ? verb : '',
    ok,
    code: ok ? undefined : codeIn(output.stdout),
    origins: [],
    blocked: [],
    ...seen,
  };
  const file = new Layout(workspace).journal(caller.call);
  try {
    mkdirSync(dirname(file), { recursive: true });
    appendFileSync(file, `${JSON.stringify(entry)}\n`);
  } catch {
    // The host then reports the verbs that it read from the command.
  }
}
