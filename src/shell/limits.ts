import { Failure } from '../shared/text/errors';

/** Linux takes 131,071 bytes in one argument, and the prefix needs some of them. */
export const MAX_COMMAND_BYTES = 128_000;
export const MAX_NESTING = 32;

export function tooLarge(reason: string): Failure {
  return new Failure('COMMAND_TOO_LARGE', reason);
}

export function tooDeep(): Failure {
  return tooLarge(`The command nests more than ${MAX_NESTING} levels deep.`);
}

/**
 * The parser reads a substitution again for each one around it, so their depth is bounded before it runs.
 * Quotes are ignored here: text that opens this many without closing one is not a real command.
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
