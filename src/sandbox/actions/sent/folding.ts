/** Decides which fields of a request a card counts instead of listing, and which it lists first. No I/O. */
import { sortBy } from 'es-toolkit';
import type { BodyField } from '../../browser/network/body-fields';

const PAGE_STATE_NAME =
  /^_*(.*[cx]srf.*|.*forgery.*|authenticity_token|requestverificationtoken|(wp|_ajax_)?nonce|sectok|sesskey|form_?(hash|key|token)|viewstate\w*|eventvalidation|javax\.faces\.viewstate)$/i;
const RANDOM_VALUE = /^[\w+/=.:|~$-]{8,}$/;
const BLANK_VALUE = /^(|null|\[\]|\{\})$/;
/** A script sends a blank in order to clear something, unless it sends a whole record. */
const MAX_MEANT_BLANKS = 3;

/** Known by its name and its looks together, since an id or an account's number looks random too. */
export function isToken([name, value]: BodyField, isForm: boolean): boolean {
  // From a script, a plain `token` may be a card or a key that the request is about.
  const isNamedSo = PAGE_STATE_NAME.test(name) || name === '_token' || (isForm && name === 'token');
  return isNamedSo && RANDOM_VALUE.test(value);
}

export interface Folded {
  listed: BodyField[];
  tokens: BodyField[];
  blanks: BodyField[];
}

/** `isForm` means that the browser has sent each field of a form, changed or not. */
export function fold(fields: BodyField[], isForm: boolean): Folded {
  const tokens = fields.filter((field) => isToken(field, isForm));
  const allBlanks = fields.filter(
    ([name, value]) => name !== '' && (isForm ? value === '' : BLANK_VALUE.test(value)),
  );
  const blanks = isForm || allBlanks.length > MAX_MEANT_BLANKS ? allBlanks : [];
  const folded = new Set([...tokens, ...blanks]);
  return { listed: fields.filter((field) => !folded.has(field)), tokens, blanks };
}

/**
 * For a body that is too long to list. Each name's first value comes before any name's second, and
 * repeats come last. So neither a payee nor one odd price is lost behind a hundred lines.
 */
export function mostTellingFirst(fields: BodyField[]): BodyField[] {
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
