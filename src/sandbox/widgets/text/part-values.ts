/** The text that each input of a field is given. */

import type { Editing } from '../../actions/fields/editing';
import { plainDigits } from '../../actions/fields/values/digits';
import { splitRange } from '../../actions/fields/values/moments';
import { plainNumber } from '../../actions/fields/values/same-value';

/** Excludes three decimals, since `1.250` may be an integer with a thousands separator. */
const DECIMAL = /^-?\d+\.(\d\d?|\d{4,})$/;

/** Matches amounts such as `1.250,50 €`. A field in that format would read `2.5` as 25. */
function isAmountWithComma(words: string): boolean {
  return /^\p{Sc}? ?-?(\d{1,3}([.\s]\d{3})+|\d+),\d\d\s?(\p{Sc}|%|[A-Z]{3})?$/u.test(words);
}

function plainValueFor({ field, entry }: Editing): string {
  return field.type === 'number' ? plainNumber(plainDigits(entry.value).trim()) : entry.value;
}

export function getsDecimalComma(editing: Editing): boolean {
  const { before, entry } = editing;
  const showsComma = [...before.values, before.placeholder].some(isAmountWithComma);
  return showsComma && !entry.isSecret && DECIMAL.test(plainValueFor(editing));
}

export function partValuesFor(editing: Editing): string[] {
  const { field, entry } = editing;
  const value = plainValueFor(editing);
  if (getsDecimalComma(editing)) return [value.replace('.', ',')];
  if (field.parts.length < 2) return [value];
  return entry.choices ?? (value ? splitRange(value) : ['', '']);
}
