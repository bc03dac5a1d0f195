import { Failure } from '../shared/text/errors';

/** Linux allows 131,071 bytes in one argument, and the prefix needs some of them. */
export const MAX_COMMAND_BYTES = 128_000;
export const MAX_NESTING = 32;

export function tooLarge(reason: string): Failure {
  return new Failure('COMMAND_TOO_LARGE', reason);
}

export function tooDeep(): Failure {
  return tooLarge(`The command nests more than ${MAX_NESTING} levels deep.`);
}

/**
 * Limits length and nesting before parsing, since the parser rereads a substitution once per level
 * of nesting. Quotes are ignored: no real command has this many unclosed substitutions.
 */
export function checkSize(command: string): void {
  if (Buffer.byteLength(command) > MAX_COMMAND_BYTES)
    throw tooLarge(`The command is longer than ${MAX_COMMAND_BYTES} bytes.`);
  const openBrackets: ('substitution' | 'plain')[] = [];
  let depth = 0;
  for (const [token] of command.matchAll(/[$<>]?\(|\$?[{[]|[)}\]]/g)) {
    if (')}]'.includes(token)) {
      const closed = openBrackets.pop();
      if (closed === 'substitution') depth -= 1;
    } else if (token.length > 1) {
      openBrackets.push('substitution');
      depth += 1;
    } else {
      openBrackets.push('plain');
    }
    if (depth > MAX_NESTING) throw tooDeep();
  }
}
