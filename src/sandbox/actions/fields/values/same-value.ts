/** Decides whether a field's value still means what was typed. */

import { plainDigits } from './digits';
import { isSameMoment, momentsIn } from './moments';

export type ValueComparison = 'same' | 'formatted' | 'changed';

/** A sign, digits with their separators, and a currency or a unit on either side. */
const AMOUNT = /^([^\d\s.,-]{0,4}) ?([-−]?) ?\p{Sc}?(\d[\d.,' ]*|[.,]\d+)(?<! ) ?([^\d.,]{0,8})$/u;
/** An integer with thousands separators, keyed by the decimal mark that goes with them. */
const GROUPED = {
  '.': /^\d{1,3}([,' ]\d{2,3})*[,' ]\d{3}$/,
  ',': /^\d{1,3}([.' ]\d{2,3})*[.' ]\d{3}$/,
};
/** Units and signs that change the amount that they stand beside, as in `250万` or `(250)`. */
const CHANGES_AMOUNT = /^([万萬亿億千百十兆]|(k|m|b|w|mn|mm|bn|mio|mrd|tsd|lakh|cr|dr)\b)|[()\-−]/;
const RUNS = /[\p{L}\p{N}]+/gu;
/** What an input mask puts between the parts of a value, or in unfilled positions. */
const SEPARATOR = /[\s\-–—().,/:_+]/g;
/** Separators that a number or a code may lose without changing its meaning. */
const OPTIONAL_SEPARATORS = /[\s()+]|(?<=[\d)])-(?=\d)/g;

interface Amount {
  /** Has two values if a point or a comma could be either a decimal mark or a separator. */
  values: number[];
  unit: string;
}

function readAs(digits: string, decimalMark: '.' | ','): number[] {
  const [whole, fraction = '0', ...rest] = digits.split(decimalMark);
  const isWhole = /^\d*$/.test(whole) || GROUPED[decimalMark].test(whole);
  if (rest.length || !isWhole || !/^\d+$/.test(fraction)) return [];
  return [Number(`${whole.replace(/\D/g, '') || 0}.${fraction}`)];
}

function amountIn(value: string): Amount | undefined {
  const [, before, sign, digits, after] = AMOUNT.exec(value) ?? [];
  // A leading zero marks a code, and more than 15 digits would lose precision.
  if (!digits || /^0\d/.test(digits) || digits.replace(/\D/g, '').length > 15) return undefined;
  const values = [...readAs(digits, '.'), ...readAs(digits, ',')];
  if (!values.length) return undefined;
  return { values: values.map((number) => (sign ? -number : number)), unit: before + after };
}

/**
 * Rewrites `1,250.5` or `1250,5` as `1250.5`. Any other value is returned as it is, and so is `1,250`,
 * which has two readings.
 */
export function plainNumber(value: string): string {
  const { values = [], unit } = amountIn(value) ?? {};
  return values.length === 1 && !unit && /[,' ]/.test(value) ? String(values[0]) : value;
}

function endsOfRuns(value: string): number[] {
  let length = 0;
  return (value.match(RUNS) ?? []).map((run) => (length += run.length));
}

/** Whether only leading zeros were added, as from `3/4/2031` to `03/04/2031`. */
function isOnlyPadded(typed: string, actual: string): boolean {
  const [typedRuns, actualRuns] = [typed, actual].map((value) => value.match(RUNS) ?? []);
  const isPadded = (run: string, index: number): boolean =>
    run.padStart(actualRuns[index].length, '0') === actualRuns[index];
  return (
    typedRuns.length > 1 &&
    typedRuns.length === actualRuns.length &&
    typedRuns.every(isPadded) &&
    /^[\d/.: -]+$/.test(typed)
  );
}

function isOnlyRegrouped(typed: string, actual: string): boolean {
  // A telephone field may add its country's code.
  const local =
    typed.startsWith('+') || typed.length < 7 ? actual : actual.replace(/^\+\d{1,3}[ (-]/, '');
  if (typed.replace(SEPARATOR, '') !== local.replace(SEPARATOR, '')) return false;
  if (/^-\d/.test(typed) !== /^-\d/.test(local)) return false;
  const isDate = /^\d{1,4}-\d{1,2}-\d{1,4}$/.test(typed);
  const keepsParts = isDate || !/\d/.test(typed);
  const typedEnds = endsOfRuns(keepsParts ? typed : typed.replace(OPTIONAL_SEPARATORS, ''));
  const actualEnds = endsOfRuns(local);
  return typedEnds.every((end) => actualEnds.includes(end));
}

function normalised(value: string): string {
  return plainDigits(value)
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, ' ')
    .trim()
    .toLowerCase();
}

/** Case matters in `aB3xYz`, but not in an email address or in ordinary words. */
function losesCase(typed: string, actual: string): boolean {
  const lettersOf = (value: string): string =>
    value.normalize('NFKC').replace(/[^\p{Lu}\p{Ll}]/gu, '');
  const caseMatters = /\p{Ll}\S*\p{Lu}/u.test(typed) && !typed.includes('@');
  return caseMatters && lettersOf(typed) !== lettersOf(actual);
}

function likenessOfAmounts(typed: string, actual: string): ValueComparison | undefined {
  const [asked, kept] = [amountIn(typed), amountIn(actual)];
  if (!asked || !kept) return undefined;
  if (asked.unit !== kept.unit && CHANGES_AMOUNT.test(kept.unit.replace(/\p{Sc}/gu, '')))
    return 'changed';
  const keepsUnit =
    !asked.unit || asked.unit === kept.unit || (!kept.unit && /^\p{Sc}$/u.test(asked.unit));
  // `2.000` and `2,000` are the same amount in no language.
  if (asked.values.length > 1 && kept.values.length > 1 && asked.values[0] !== kept.values[0])
    return 'changed';
  // If the field's text is ambiguous, assume that it uses the same decimal mark as the typed text.
  const [mark] = /[.,]/.exec(typed) ?? [];
  const readings =
    mark && kept.values.length > 1 && !Number.isInteger(asked.values[0])
      ? [kept.values[mark === '.' ? 0 : 1]]
      : kept.values;
  if (keepsUnit && readings.includes(asked.values[0])) return 'formatted';
  return /[.,]/.test(typed + actual) ? 'changed' : undefined;
}

function isSameTime(typed: string, actual: string): boolean {
  const [asked, kept] = [momentsIn(typed), momentsIn(actual)];
  return (
    asked !== undefined &&
    asked.length === kept?.length &&
    asked.every((moment, index) => isSameMoment(moment, kept[index]))
  );
}

export function likenessOf(typedValue: string, actualValue: string): ValueComparison {
  if (typedValue.replace(/\r\n?/g, '\n') === actualValue) return 'same';
  const [typed, actual] = [normalised(typedValue), normalised(actualValue)];
  const losesLines = /\S\s*\n\s*\S/.test(typedValue) && !actualValue.includes('\n');
  if (losesLines || losesCase(typedValue, actualValue)) return 'changed';
  if (typed === actual || isSameTime(typed, actual)) return 'formatted';
  const isRewritten = isOnlyPadded(typed, actual) || isOnlyRegrouped(typed, actual);
  return likenessOfAmounts(typed, actual) ?? (isRewritten ? 'formatted' : 'changed');
}
