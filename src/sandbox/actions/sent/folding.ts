/** Decides which fields of a request a card counts instead of listing, and which it lists first. No I/O. */
import { sortBy } from 'es-toolkit';
import type { BodyField } from '../../browser/network/body-fields';

const PAGE_STATE_NAME =
  /^_*(.*[cx]srf.*|.*forgery.*|authenticity_token|requestverificationtoken|(wp|_ajax_)?nonce|sectok|sesskey|form_?(hash|key|token)|viewstate\w*|eventvalidation|javax\.faces\.viewstate)$/i;
const RANDOM_VALUE = /^[\w+/=.:|~$-]{8,}$/;
const BLANK_VALUE = /^(|null|\[\]|\{\})$/;
/** A few blank fields probably clear something, so they are listed. Many mean that a whole record is sent. */
const MAX_LISTED_BLANKS = 3;

/** Checks both the name and the value, since an id or an account number looks random too. */
export function isToken([name, value]: BodyField, isForm: boolean): boolean {
  // In a script's request, `token` may be a payment token or an API key, which the user must see.
  const hasTokenName =
    PAGE_STATE_NAME.test(name) || name === '_token' || (isForm && name === 'token');
  return hasTokenName && RANDOM_VALUE.test(value);
}

export interface Folded {
  listed: BodyField[];
  tokens: BodyField[];
  blanks: BodyField[];
}

/** `isForm` means a native form submission, which sends every field, changed or not. */
export function fold(fields: BodyField[], isForm: boolean): Folded {
  const tokens = fields.filter((field) => isToken(field, isForm));
  const allBlanks = fields.filter(
    ([name, value]) => name !== '' && (isForm ? value === '' : BLANK_VALUE.test(value)),
  );
  const blanks = isForm || allBlanks.length > MAX_LISTED_BLANKS ? allBlanks : [];
  const folded = new Set([...tokens, ...blanks]);
  return { listed: fields.filter((field) => !folded.has(field)), tokens, blanks };
}

/**
 * Orders a body that is too long to list in full: the first value of each name, then the second of
 * each, and repeated values last. A payee or one odd price then shows even among a hundred lines.
 */
export function mostInformativeFirst(fields: BodyField[]): BodyField[] {
  const valuesByName = new Map<string, Set<string>>();
  const ranked = fields.map((field) => {
    const name = field[0].replace(/\d+/g, '');
    const values = valuesByName.get(name) ?? new Set();
    const rank = values.has(field[1]) ? Infinity : values.size;
    valuesByName.set(name, values.add(field[1]));
    return { field, rank };
  });
  return sortBy(ranked, ['rank']).map(({ field }) => field);
}

/** `ids[0]: 4` and `ids[1]: 7` become `ids[0]…[1]: 4, 7`. */
export function withNumbersJoined(fields: BodyField[]): BodyField[] {
  const runs: { list?: string; next: number; fields: BodyField[] }[] = [];
  for (const field of fields) {
    const [, list, index] =
      (/^-?[\d.]+$/.test(field[1]) && /^(.*)\[(\d+)\]$/s.exec(field[0])) || [];
    const run = runs.at(-1);
    if (list !== undefined && run?.list === list && run.next === Number(index)) {
      run.fields.push(field);
      run.next += 1;
    } else runs.push({ list, next: Number(index) + 1, fields: [field] });
  }
  return runs.map(({ next, fields: run }) =>
    run.length === 1
      ? run[0]
      : [`${run[0][0]}…[${next - 1}]`, run.map(([, value]) => value).join(', ')],
  );
}
