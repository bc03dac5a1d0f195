/** Parses dates and times as people write them and as fields show them. */

import { uniqBy } from 'es-toolkit';
import { fold } from '../../../in-page/protocol/words';
import { plainDigits } from './digits';

export const UNITS = ['year', 'month', 'day', 'hour', 'minute', 'second'] as const;
export type Unit = (typeof UNITS)[number];
export type Moment = Partial<Record<Unit, number>>;

/** A hyphen with no spaces counts only between two ends that have none of their own. */
const RANGE =
  /\s*(?:[~～〜至到→–—]|\s(?:-|to)\s)\s*|(?<=^(?:\w{1,4}[/.]){2}\w{1,4})-(?=(?:\w{1,4}[/.]){2}\w)|(?<=^\d\d?:\d\d)-(?=\d\d?:\d\d$)/;
const YEAR_FIRST = /^(\d{4})\s*[-/.年년]\s*(\d\d?)(?:\s*[-/.月월]\s*(\d\d?)\s*[日号일]?|\s*月)?$/;
const YEAR_LAST = /^(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4})$/;
const TIME =
  /[T\s,]*(上午|下午|晚上|凌晨|[ap]m)?\s*(?<!\d)(\d\d?)\s*[:时点]\s*(\d\d?)(?:\s*[:分]\s*(\d\d?)秒?|分)?\s*([ap])?\.?m?\.?$/i;

export const MONTHS =
  'january february march april may june july august september october november december'.split(
    ' ',
  );
const CHINESE_MONTHS = '一 二 三 四 五 六 七 八 九 十 十一 十二'.split(' ');
/** `March 4, 2031` or `4th Mar 2031`, optionally after a weekday, and with no other words. */
const NAMED_MONTH =
  /^(?:(?:mon|tue|wed|thu|fri|sat|sun)(?:[a-z]{0,3}day|s|rs?)?[., ]+)?(?:([a-z]+)[. -]+)?(\d\d?)(?:st|nd|rd|th)?[., -]+(?:(?:of )?([a-z]+)[., -]+)?(\d{4})$/;

export function splitRange(value: string): string[] {
  const ends = value.trim().split(RANGE);
  const hasComma = /^[^,，]{5,}[,，][^,，]{5,}$/.test(value) && /\d[-/:]\d/.test(value);
  // A comma may also stand between a day and its time.
  const endsAtComma = ends.length === 1 && hasComma && !readingsOf(value).length;
  return endsAtComma ? value.split(/\s*[,，]\s*/) : ends;
}

/**
 * The separator between a range's ends, with its spaces. `isEnd` recognises an end, since a label
 * such as `到期日` may contain a separator's character too.
 */
export function rangeSeparatorIn(
  value: string,
  isEnd: (words: string) => boolean = () => true,
): string | undefined {
  const parts = value.trim().split(new RegExp(`(${RANGE.source})`));
  return parts.find((_, at) => at % 2 === 1 && isEnd(parts[at - 1]) && isEnd(parts[at + 1]));
}

function isValid({
  year = 2000,
  month = 1,
  day = 1,
  hour = 0,
  minute = 0,
  second = 0,
}: Moment): boolean {
  const date = new Date(Date.UTC(year, month - 1, day));
  return (
    date.getUTCMonth() === month - 1 &&
    date.getUTCDate() === day &&
    hour < 24 &&
    minute < 60 &&
    second < 60
  );
}

function splitTime(words: string): { date: string; time: Moment } {
  const match = TIME.exec(words);
  if (!match) return { date: words, time: {} };
  const [, before, hours, minute, second, after] = match;
  const period = before ?? after;
  const hour = period
    ? (Number(hours) % 12) + (/下午|晚上|^p/i.test(period) ? 12 : 0)
    : Number(hours);
  return {
    date: words.slice(0, match.index),
    time: { hour, minute: Number(minute), ...(second ? { second: Number(second) } : {}) },
  };
}

/** `三月 4, 2031` and `4 3月 2031` are an English pattern with the month's Chinese name. */
function withEnglishMonth(words: string): string {
  return words.replace(
    /(?<=^|\s)([一二三四五六七八九十]{1,2}|\d\d?)月(?=\s)/,
    (name, numeral: string) => {
      const number = Number(numeral) || CHINESE_MONTHS.indexOf(numeral) + 1;
      return MONTHS[number - 1] ?? name;
    },
  );
}

function datesIn(words: string): Moment[] {
  const [, year, month, day] = (YEAR_FIRST.exec(words) ?? []).map(Number);
  // `2031.5` is a number.
  if (year) return day ? [{ year, month, day }] : words.includes('.') ? [] : [{ year, month }];
  const [, first, second, lastYear] = (YEAR_LAST.exec(words) ?? []).map(Number);
  if (lastYear)
    return uniqBy(
      [
        { year: lastYear, month: first, day: second },
        { year: lastYear, month: second, day: first },
      ],
      (date) => date.month,
    );
  const [, before, namedDay, after, namedYear] =
    NAMED_MONTH.exec(withEnglishMonth(words).toLowerCase()) ?? [];
  const name = before && after ? '' : (before ?? after ?? '');
  const named = name.length < 3 ? -1 : MONTHS.findIndex((each) => each.startsWith(name));
  return named < 0 ? [] : [{ year: Number(namedYear), month: named + 1, day: Number(namedDay) }];
}

/** Every moment that a text may mean. `03/04/2031` has two, and the month-first one comes first. */
export function readingsOf(words: string): Moment[] {
  if (words.length > 60) return [];
  const { date, time } = splitTime(fold(plainDigits(words).replace(/\p{Cf}/gu, '')));
  const dates = date ? datesIn(date) : 'hour' in time ? [{}] : [];
  return dates.map((each) => ({ ...each, ...time })).filter(isValid);
}

/** One moment, or the two ends of a range. Returns undefined for any other or ambiguous text. */
export function momentsIn(value: string): Moment[] | undefined {
  const readings = value.length > 130 ? [] : splitRange(value).map(readingsOf);
  const isClear =
    readings.length > 0 && readings.length <= 2 && readings.every(({ length }) => length === 1);
  return isClear ? readings.flat() : undefined;
}

/** A month with its year last, as a field may show it: `6/2031` or `Jun 2031`. */
export function monthBeforeYearIn(words: string): Moment | undefined {
  const [, month, year] = /^(\S+?)[-/., ]+(\d{4})$/.exec(fold(words)) ?? [];
  if (!year) return undefined;
  const [first] = readingsOf(/^\d+$/.test(month) ? `${year}-${month}` : `${month} 1, ${year}`);
  return first && { year: first.year, month: first.month };
}

/** As `2031-02-30` does. */
export function namesImpossibleDay(value: string): boolean {
  const dates = value.length > 130 ? [] : splitRange(value).map((end) => splitTime(end).date);
  return dates.map(datesIn).some((readings) => readings.length > 0 && !readings.some(isValid));
}

/** As `25:70` does. It may still be a duration. */
export function namesImpossibleTime(value: string): boolean {
  return value.length <= 130 && splitRange(value).some((end) => !isValid(splitTime(end).time));
}

/** The field may be more precise than the request: it may add a time to a day, or seconds. */
export function isSameMoment(asked: Moment, actual: Moment): boolean {
  const isZero = (unit: Unit): boolean =>
    !asked[unit] && actual[unit] === undefined && UNITS.indexOf(unit) > 2;
  return UNITS.every(
    (unit) => asked[unit] === undefined || asked[unit] === actual[unit] || isZero(unit),
  );
}

export function padded(number: number): string {
  return String(number).padStart(2, '0');
}

export function isoOf(moment: Moment): string {
  const present = (units: Unit[]): string[] =>
    units.flatMap((unit) => (moment[unit] === undefined ? [] : padded(moment[unit])));
  return `${present(['year', 'month', 'day']).join('-')} ${present(['hour', 'minute', 'second']).join(':')}`.trim();
}
