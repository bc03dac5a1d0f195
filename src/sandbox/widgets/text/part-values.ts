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

export function partValuesFor({ field, before, entry }: Editing): string[] {
  const value =
    field.type === 'number' ? plainNumber(plainDigits(entry.value).trim()) : entry.value;
  const hasDecimalComma = [...before.values, before.placeholder].some(isAmountWithComma);
  if (hasDecimalComma && !entry.isSecret && DECIMAL.test(value)) return [value.replace('.', ',')];
  if (field.parts.length < 2) return [value];
  return entry.choices ?? (value ? splitRange(value) : ['', '']);
}
