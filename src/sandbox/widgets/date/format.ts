/** The form in which a field writes its dates, as its placeholder or its value shows it. */

import { type Moment, padded, readingsOf, UNITS } from '../../actions/fields/values/moments';

/** With `year last`, nothing has shown whether the day or the month comes first. */
export type Order = 'year first' | 'day first' | 'month first' | 'year last';

export interface DateFormat {
  order: Order;
  /** As in `dd/mm/yyyy`. */
  pattern: string;
}

const PATTERN = /(?<![a-z])(?:yyyy|mm?|dd?)(?:[^a-z\d]{1,2}(?:yyyy|mm?|dd?)){2}日?(?![a-z])/i;
const YEAR_FIRST = /(?<!\d)\d{4}(\D)\d\d?(\D)\d\d?(日?)/;
const YEAR_LAST = /(?<!\d)(\d\d?)([-/.] ?)(\d\d?)\2\d{4}(?!\d)/;

export function formatShownBy(words: string): DateFormat | undefined {
  const pattern = PATTERN.exec(words)?.[0].toLowerCase();
  if (pattern?.startsWith('y')) return { order: 'year first', pattern };
  if (pattern) return { order: pattern.startsWith('d') ? 'day first' : 'month first', pattern };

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

/** The first of these texts that leaves no doubt, or else the first that shows a date. */
export function formatOf(texts: string[]): DateFormat | undefined {
  const formats = texts.flatMap((words) => formatShownBy(words) ?? []);
  return formats.find(({ order }) => order !== 'year last') ?? formats[0];
}

/** A value with a time, such as `2031/03/04 17:30:00`, with the numbers of another moment. */
function likeExample(moment: Moment, example: string): string | undefined {
  const isYearFirst = /^(\d{4}\D|\d\d:)/.test(example) && !/[a-z午]/i.test(example);
  const [shown] = isYearFirst ? readingsOf(example) : [];
  if (!shown || UNITS.some((unit) => moment[unit] && shown[unit] === undefined)) return undefined;
  const numbers = UNITS.filter((unit) => shown[unit] !== undefined).map((unit) =>
    padded(moment[unit] ?? 0),
  );
  return example.replace(/\d+/g, () => numbers.shift() ?? '');
}

/** Undefined where the format is in doubt, or has no place for the moment. */
export function written(
  moment: Moment,
  format: DateFormat | undefined,
  example: string,
): string | undefined {
  const { year, month, day, hour, minute = 0, second } = moment;
  const alike = likeExample(moment, example);
  if (alike && (!format || format.order === 'year first')) return alike;
  if (!format || !year || !month || !day) return undefined;
  if (format.order === 'year last' && day !== month) return undefined;
  const date = format.pattern
    .replace('yyyy', String(year))
    .replace(/m+/, padded(month))
    .replace(/d+/, padded(day));
  if (hour === undefined) return date;
  const clock = second === undefined ? [hour, minute] : [hour, minute, second];
  return `${date} ${clock.map(padded).join(':')}`;
}

/** What a field's text means in its format. Nothing where it is in another, or stays in doubt. */
export function meaningOf(words: string, format: DateFormat | undefined): Moment | undefined {
  const readings = readingsOf(words);
  const own = formatShownBy(words)?.order;
  if (!format || !own || format.order === 'year first')
    return readings.length === 1 ? readings[0] : undefined;
  if (own === 'year first') return undefined;
  if (own !== 'year last')
    return format.order === own || format.order === 'year last' ? readings[0] : undefined;
  if (readings.length === 1) return readings[0];
  if (format.order === 'year last') return undefined;
  return readings[format.order === 'month first' ? 0 : 1];
}
