/** Compares messages and addresses from two runs of one step, in which numbers and parameters may differ. No I/O. */
import { unescape } from 'node:querystring';
import escapeRegExp from 'escape-string-regexp';

/** A value of the example run, and the value that took its place. */
export type ValuePair = [example: string, actual: string];

/** A number, a date, a time, or an id with a digit in it. */
const NUMBERS = /(?:[a-z]+[_-])*[a-z]*\d[a-z\d]*(?:[,.:/_-][a-z]*\d[a-z\d]*)*/gi;
const ANY_NUMBER = String.raw`[\w-]*\d(?:[\w,.:/-]*\w)?`;

export function oneLine(words: string): string {
  return words.replace(/\s+/g, ' ').trim();
}

/** Splits a text at the values. The parts at odd indexes are values. "Al" is not found in "Already". */
export function splitAtValues(words: string, values: string[]): string[] {
  const sources = values
    .filter(Boolean)
    .sort((one, other) => other.length - one.length)
    .map((value) => {
      const before = /^[a-z\d]/i.test(value) ? '(?<![a-zA-Z\\d])' : '';
      const after = /[a-z\d]$/i.test(value) ? '(?![a-zA-Z\\d])' : '';
      return before + escapeRegExp(value) + after;
    });
  return sources.length ? words.split(new RegExp(`(${sources.join('|')})`)) : [words];
}

/** Zero matches only zero, since "0 rows saved" and "2 rows failed" mean something else than the example's message. */
export function sourceWithOpenNumbers(words: string): string {
  const numbers = words.match(NUMBERS) ?? [];
  const sourceOf = (number?: string): string => {
    if (number === undefined) return '';
    return number === '0' ? '0' : `(?!0(?![\\w,.:/-]*\\w))${ANY_NUMBER}`;
  };
  return words
    .split(NUMBERS)
    .map((part, index) => escapeRegExp(part) + sourceOf(numbers[index]))
    .join('');
}

export function isLikeMessage(example: string, actual: string, values: ValuePair[]): boolean {
  const replacements = new Map(
    values
      .map((pair) => pair.map(oneLine) as ValuePair)
      // A page formats numbers in its own way, and any number matches anyway.
      .filter(([value]) => /\p{L}/u.test(value)),
  );
  const source = splitAtValues(oneLine(example), [...replacements.keys()])
    .map((part, index) =>
      index % 2 ? escapeRegExp(replacements.get(part) ?? '') : sourceWithOpenNumbers(part),
    )
    .join('');
  return new RegExp(`^${source}$`, 'i').test(oneLine(actual));
}

/** The path, and the route in the fragment, without their parameters. */
export function routeOf(url: string): string {
  const { pathname, hash } = new URL(url);
  return pathname.replace(/;[^/]*/g, '') + hash.replace(/[?;&].*/s, '').replace(/^#$/, '');
}

export function segmentsOf(route: string): string[] {
  return route.split(/[/#]/).map((segment) => unescape(segment));
}

/** Keeps only letters and digits, so that a value equals its URL slug. */
export function lettersOf(words: string): string {
  return words.replace(/[^\p{L}\p{N}]/gu, '').toLowerCase();
}

function isLikeSegment(example: string, actual: string, values: ValuePair[]): boolean {
  const letters = lettersOf(example);
  const named = values.filter(([value]) => /\p{L}/u.test(value) && lettersOf(value) === letters);
  if (named.length) return named.some(([, value]) => lettersOf(value) === lettersOf(actual));
  const areIds = /\d/.test(example) && /\d/.test(actual);
  return areIds || isLikeMessage(example, actual, values);
}

/** A segment with a digit is treated as an id. A segment with a parameter must have its new value. */
export function isLikeRoute(example: string, actual: string, values: ValuePair[]): boolean {
  const [expected, found] = [example, actual].map(segmentsOf);
  return (
    expected.length === found.length &&
    expected.every((segment, index) => isLikeSegment(segment, found[index], values))
  );
}

export function isLikeAddress(example: string, actual: string, values: ValuePair[]): boolean {
  const isSameOrigin = new URL(example).origin === new URL(actual).origin;
  return isSameOrigin && isLikeRoute(routeOf(example), routeOf(actual), values);
}

/** A pattern for addresses with a similar path, for code that cannot call `isLikeAddress`. */
export function sourceOfRoute(url: string): string {
  const segments = new URL(url).pathname
    .replace(/;[^/]*/g, '')
    .split('/')
    .map((segment) => (/\d/.test(unescape(segment)) ? '[^/]+' : escapeRegExp(segment)));
  return `//[^/]+${segments.join('/')}([?#;]|$)`;
}
