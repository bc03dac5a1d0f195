/** Whether what a field holds still means what was typed. */

import { plainDigits } from './digits';
import { isSameMoment, momentsIn } from './moments';

export type Likeness = 'same' | 'formatted' | 'changed';

/** A sign, digits with their separators, and a currency or a unit on either side. */
const AMOUNT = /^([^\d\s.,-]{0,4}) ?([-−]?) ?\p{Sc}?(\d[\d.,' ]*|[.,]\d+)(?<! ) ?([^\d.,]{0,8})$/u;
/** A whole number in groups, by the decimal mark that goes with it. */
const GROUPED = {
  '.': /^\d{1,3}([,' ]\d{2,3})*[,' ]\d{3}$/,
  ',': /^\d{1,3}([.' ]\d{2,3})*[.' ]\d{3}$/,
};
/** Beside a number, each of these makes it another amount. */
const CHANGES_AMOUNT = /^([万萬亿億千百十兆]|(k|m|b|w|mn|mm|bn|mio|mrd|tsd|lakh|cr|dr)\b)|[()\-−]/;
const RUNS = /[\p{L}\p{N}]+/gu;
/** What a mask puts between the parts of a value, or in the places that are still empty. */
const SEPARATOR = /[\s\-–—().,/:_+]/g;
/** In a number or a code. In words they matter. */
const FREELY_DROPPED = /[\s()+]|(?<=[\d)])-(?=\d)/g;

interface Amount {
  /** More than one where a point or a comma can be read either way. */
  values: number[];
  unit: string;
}

function readAs(digits: string, decimalMark: '.' | ','): number[] {
  const [whole, fraction = '0', ...rest] = digits.split(decimalMark);
  const isWhole = /^\d*$/.test(whole) || GROUPED[decimalMark].test(whole);
  if (rest.length || !isWhole || !/^\d*$/.test(fraction)) return [];
  return [Number(`${whole.replace(/\D/g, '') || 0}.${fraction}`)];
}

function amountIn(value: string): Amount | undefined {
  const [, before, sign, digits, after] = AMOUNT.exec(value) ?? [];
  // A leading zero marks a code, and a long run of digits would lose its last ones.
  if (!digits || /^0\d/.test(digits) || digits.replace(/\D/g, '').length > 15) return undefined;
  const values = [...readAs(digits, '.'), ...readAs(digits, ',')];
  if (!values.length) return undefined;
  return { values: values.map((number) => (sign ? -number : number)), unit: before + after };
}

function endsOfRuns(value: string): number[] {
  let length = 0;
  return (value.match(RUNS) ?? []).map((run) => (length += run.length));
}

/** As `3/4/2031` and `03/04/2031` are. */
function isOnlyPadded(typed: string, held: string): boolean {
  const [typedRuns, heldRuns] = [typed, held].map((value) => value.match(RUNS) ?? []);
  const isPadded = (run: string, index: number): boolean =>
    run.padStart(heldRuns[index].length, '0') === heldRuns[index];
  return (
    typedRuns.length > 1 &&
    typedRuns.length === heldRuns.length &&
    typedRuns.every(isPadded) &&
    /^[\d/.: -]+$/.test(typed)
  );
}

function isOnlyRegrouped(typed: string, held: string): boolean {
  // A telephone field may add its country's code.
  const local =
    typed.startsWith('+') || typed.length < 7 ? held : held.replace(/^\+\d{1,3}[ (-]/, '');
  if (typed.replace(SEPARATOR, '') !== local.replace(SEPARATOR, '')) return false;
  if (/^-\d/.test(typed) !== /^-\d/.test(local)) return false;
  const isDate = /^\d{1,4}-\d{1,2}-\d{1,4}$/.test(typed);
  const keepsParts = isDate || !/\d/.test(typed);
  const typedEnds = endsOfRuns(keepsParts ? typed : typed.replace(FREELY_DROPPED, ''));
  const heldEnds = endsOfRuns(local);
  return typedEnds.every((end) => heldEnds.includes(end));
}

function normal(value: string): string {
  return plainDigits(value)
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, ' ')
    .trim()
    .toLowerCase();
}

/** In `aB3xYz` the case is meant. In an address, or in words that are all of one case, it is not. */
function losesCase(typed: string, held: string): boolean {
  const lettersOf = (value: string): string =>
    value.normalize('NFKC').replace(/[^\p{Lu}\p{Ll}]/gu, '');
  const isMeant = /\p{Ll}\S*\p{Lu}/u.test(typed) && !typed.includes('@');
  return isMeant && lettersOf(typed) !== lettersOf(held);
}

function likenessOfAmounts(typed: string, held: string): Likeness | undefined {
  const [asked, kept] = [amountIn(typed), amountIn(held)];
  if (!asked || !kept) return undefined;
  if (asked.unit !== kept.unit && CHANGES_AMOUNT.test(kept.unit.replace(/\p{Sc}/gu, '')))
    return 'changed';
  const keepsUnit =
    !asked.unit || asked.unit === kept.unit || (!kept.unit && /^\p{Sc}$/u.test(asked.unit));
  // `2.000` and `2,000` are the same amount in no language.
  if (asked.values.length > 1 && kept.values.length > 1 && asked.values[0] !== kept.values[0])
    return 'changed';
  // Where its one mark can be read either way, it is read as the same mark in what was typed would be.
  const [mark] = /[.,]/.exec(typed) ?? [];
  const readings =
    mark && kept.values.length > 1 && !Number.isInteger(asked.values[0])
      ? [kept.values[mark === '.' ? 0 : 1]]
      : kept.values;
  if (keepsUnit && readings.includes(asked.values[0])) return 'formatted';
  return /[.,]/.test(typed + held) ? 'changed' : undefined;
}

function isSameTime(typed: string, held: string): boolean {
  const [asked, kept] = [momentsIn(typed), momentsIn(held)];
  return (
    asked !== undefined &&
    asked.length === kept?.length &&
    asked.every((moment, index) => isSameMoment(moment, kept[index]))
  );
}

export function likenessOf(typedValue: string, heldValue: string): Likeness {
  if (typedValue.replace(/\r\n?/g, '\n') === heldValue) return 'same';
  const [typed, held] = [normal(typedValue), normal(heldValue)];
  const losesLines = /\S\s*\n\s*\S/.test(typedValue) && !heldValue.includes('\n');
  if (losesLines || losesCase(typedValue, heldValue)) return 'changed';
  if (typed === held || isSameTime(typed, held)) return 'formatted';
  const isRewritten = isOnlyPadded(typed, held) || isOnlyRegrouped(typed, held);
  return likenessOfAmounts(typed, held) ?? (isRewritten ? 'formatted' : 'changed');
}
