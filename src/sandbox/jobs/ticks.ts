/** Columns that tick a box. No I/O. */
import { attempt } from 'es-toolkit';
import type { ValuePair } from '../actions/sent/effects/patterns';
import type { Job, Values } from '../session/jobs';
import { asBoolean } from '../widgets/toggle/driver';

const TRUE_OR_FALSE = /^(true|false)$/i;

/** Null for a value that is neither a yes nor a no. */
function booleanIn(value: string): boolean | null {
  return attempt(() => asBoolean(value))[1];
}

export function isTicked(value: string): boolean {
  return booleanIn(value) === true;
}

/** Whether the example ticked a box, and the row does not. A number is more often a quantity. */
export function isUnticked([example, value]: ValuePair): boolean {
  return example !== '1' && isTicked(example) && (value === '' || booleanIn(value) === false);
}

/** A sheet may have 是 or "no" where the example had `true`, and the page sends `true` or `false`. */
export function withTicksAsInExample({ example }: Job, row: Values): Values {
  return new Map(
    example.map(([parameter, before]) => {
      const value = row.get(parameter) ?? '';
      return [parameter, TRUE_OR_FALSE.test(before) ? String(booleanIn(value) ?? value) : value];
    }),
  );
}
