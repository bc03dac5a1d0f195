/** A field's date format, as shown by its hints, its value or the page's language. */

import { capitalize } from 'es-toolkit';
import {
  type Moment,
  MONTHS,
  padded,
  readingsOf,
  UNITS,
} from '../../actions/fields/values/moments';
import { type ClockFormat, formatTime } from './clock';

/** `year last` means that it is unknown whether the day or the month comes first. */
export type Order = 'year first' | 'day first' | 'month first' | 'year last' | 'month named';

export interface DateFormat {
  order: Order;
  /** As in `dd/mm/yyyy`. `mmm` is a month's short name in English. */
  pattern: string;
}

export const ISO_FORMAT: DateFormat = { order: 'year first', pattern: 'yyyy-mm-dd' };

/** Three runs of a repeated letter. The letters depend on the language, as in `TT.MM.JJJJ`. */
const PATTERN =
  /(?<![\p{LC}\d])(\p{LC})\1{0,3}[-/. 年]{1,2}(\p{LC})\2{0,3}[-/., 月]{1,2}(\p{LC})\3{0,3}日?(?!\p{LC})/u;
const MONTH_LETTER = /[mм]/;
const YEAR_FIRST = /(?<!\d)\d{4}(\D)\d\d?(\D)\d\d?(日?)/;
const YEAR_LAST = /(?<!\d)(\d\d?)([-/.] ?)(\d\d?)\2\d{4}(?!\d)/;
const MONTH_NAMED = /(?<![a-z\d])(\d\d?[- ][a-z]{3}[- ]|[a-z]{3} \d\d?,? )\d{4}(?!\d)/;

export function formatOfPattern(words: string): DateFormat | undefined {
  const shown = PATTERN.exec(words.toLowerCase())?.[0] ?? '';
  const runs = shown.match(/\p{LC}+/gu) ?? [];
  const month = runs.find((run) => MONTH_LETTER.test(run));
  const others = runs.filter((run) => run !== month);
  const year = others.find((run) => run.length === 4 || run === 'yy');
  const day = others.find((run) => run !== year && run.length <= 2);
  if (!month || !year || !day) return undefined;
  const isNamed = month.length > 2;
  const pattern = shown.replace(/\p{LC}+/gu, (run) => {
    if (run === month) return isNamed ? 'mmm' : 'mm';
    return run === year ? 'yyyy' : 'dd';
  });
  if (isNamed) return { order: 'month named', pattern };
  if (runs[0] === year) return { order: 'year first', pattern };
  return { order: runs[0] === day ? 'day first' : 'month first', pattern };
}

function formatOfExample(words: string): DateFormat | undefined {
  const [named = ''] = MONTH_NAMED.exec(words) ?? [];
  if (readingsOf(named).length) {
    const pattern = named
      .replace(/[a-z]+/, 'mmm')
      .replace(/\d{4}/, 'yyyy')
      .replace(/\d+/, 'dd');
    return { order: 'month named', pattern };
  }
  const [, first, separator, second] = YEAR_LAST.exec(words) ?? [];
  if (separator) {
    const dayFirst = ['dd', 'mm', 'yyyy'].join(separator);
    if (Number(first) > 12) return { order: 'day first', pattern: dayFirst };
    if (Number(second) > 12)
      return { order: 'month first', pattern: ['mm', 'dd', 'yyyy'].join(separator) };
    return { order: 'year last', pattern: dayFirst };
  }
  const [, afterYear, afterMonth, afterDay] = YEAR_FIRST.exec(words) ?? [];
  return afterYear
    ? { order: 'year first', pattern: `yyyy${afterYear}mm${afterMonth}dd${afterDay}` }
    : undefined;
}

function formatShownBy(words: string): DateFormat | undefined {
  return formatOfPattern(words) ?? formatOfExample(words.toLowerCase());
}

/**
 * Ignores a bare `en`, which templates declare wherever they are used. Also ignores a language
 * whose separator differs from the one that the field shows.
 */
export function formatOfLanguage(language: string, shown?: DateFormat): DateFormat | undefined {
  const [, base, region] = /^([a-z]{2,3})(?:-[a-z]{4})?(-[a-z]{2})?$/i.exec(language) ?? [];
  const locale = base && base.toLowerCase() + (region ?? '');
  if (!locale || locale === 'en' || !Intl.DateTimeFormat.supportedLocalesOf(locale).length)
    return undefined;
  const example = new Date(2026, 11, 31).toLocaleDateString(`${locale}-u-ca-gregory-nu-latn`);
  const format = example.startsWith('2026')
    ? ISO_FORMAT
    : formatOfExample(example.replace(/\p{Cf}/gu, ''));
  if (!shown) return format;
  const separatorOf = ({ pattern }: DateFormat): string => pattern[2];
  return format && separatorOf(format) === separatorOf(shown) ? format : undefined;
}

/** The first unambiguous format among these texts, or else the first format at all. */
export function formatOf(texts: string[]): DateFormat | undefined {
  const formats = texts.flatMap((words) => formatShownBy(words) ?? []);
  return formats.find(({ order }) => order !== 'year last') ?? formats[0];
}

/** Puts the moment's numbers into an example such as `2031/03/04 17:30:00`. */
function formatLikeExample(moment: Moment, example: string): string | undefined {
  const isYearFirst = /^(\d{4}\D|\d\d:)/.test(example) && !/[a-z午]/i.test(example);
  const [shown] = isYearFirst ? readingsOf(example) : [];
  if (!shown || UNITS.some((unit) => moment[unit] && shown[unit] === undefined)) return undefined;
  const numbers = UNITS.filter((unit) => shown[unit] !== undefined).map((unit) =>
    padded(moment[unit] ?? 0),
  );
  return example.replace(/\d+/g, () => numbers.shift() ?? '');
}

/** Returns undefined if the format is unknown or ambiguous, or the moment has no day. */
export function formatMoment(
  moment: Moment,
  format: DateFormat | undefined,
  example: string,
  clock?: ClockFormat,
): string | undefined {
  const { year, month, day, hour } = moment;
  const alike = formatLikeExample(moment, example);
  if (alike && (!format || format.order === 'year first')) return alike;
  if (!year) return formatTime(moment, clock);
  if (!format || !month || !day) return undefined;
  if (format.order === 'year last' && day !== month) return undefined;
  const name = capitalize(MONTHS[month - 1].slice(0, 3));
  const parts: Record<string, string> = {
    yyyy: `${year}`,
    mmm: name,
    mm: padded(month),
    dd: padded(day),
  };
  const date = format.pattern.replace(/y+|m+|d+/g, (unit) => parts[unit]);
  return hour === undefined ? date : `${date} ${formatTime(moment, clock)}`;
}

/** Parses a field's text. Returns undefined if it is in another format, or is ambiguous. */
export function parseMoment(words: string, format: DateFormat | undefined): Moment | undefined {
  const readings = readingsOf(words);
  const own = formatShownBy(words)?.order;
  if (!format || !own || format.order === 'year first' || own === 'month named')
    return readings.length === 1 ? readings[0] : undefined;
  if (own === 'year first' || format.order === 'month named') return undefined;
  if (own !== 'year last')
    return format.order === own || format.order === 'year last' ? readings[0] : undefined;
  if (readings.length === 1) return readings[0];
  if (format.order === 'year last') return undefined;
  return readings[format.order === 'month first' ? 0 : 1];
}

/** Expands the year of `04/03/31` with the requested date's century. */
export function withCentury(words: string, { year }: Moment): string {
  const century = String(year ?? '').slice(0, 2);
  return words.replace(
    /^(\d\d?[-/.]\d\d?[-/.])(\d\d)(?!\d)/,
    (_, start, end) => start + century + end,
  );
}
