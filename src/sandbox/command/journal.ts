import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Caller } from '../../contract/caller';
import { codeIn } from '../../contract/errors';
import type { JournalEntry } from '../../contract/journal';
import { Layout } from '../../contract/layout';
import { verbIn } from '../../contract/refusals';
import { categoryOf } from '../../contract/verbs';
import type { Output } from '../session/wire';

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
