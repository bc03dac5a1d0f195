/** How the generated application writes and reads dates and amounts. The page and the judge share it. */

export const OWN_DATE_FORMAT = {
  en: 'yyyy-mm-dd',
  'en-US': 'mm/dd/yyyy',
  'en-GB': 'dd/mm/yyyy',
  de: 'dd.mm.yyyy',
  'zh-CN': 'yyyy-mm-dd',
};
const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');

export const isoDate = (year: number, month: number, day: number) =>
  new Date(Date.UTC(year, month - 1, day)).toISOString().slice(0, 10);

export function formatDate(iso: string, format: string) {
  if (!iso) return '';
  const [yyyy, mm, dd] = iso.split('-');
  const parts = { yyyy, mm, dd, mmm: MONTHS[Number(mm) - 1], d: String(Number(dd)) };
  return format.replace(/y+|m+|d+/g, (unit) => parts[unit]);
}

/** Lenient, like many parsers: month 24 rolls over into the next year. */
export function parseDate(words: string, format: string) {
  const units = format.match(/y+|m+|d+/g)!;
  const parts = words.match(/\d+|[a-z]+/gi) ?? [];
  const part = (letter: string) => parts[units.findIndex((unit) => unit[0] === letter)];
  if (parts.length !== 3 || !/^\d{4}$/.test(part('y')) || !/^\d\d?$/.test(part('d')))
    return undefined;
  const month = format.includes('mmm') ? MONTHS.indexOf(part('m')) + 1 : Number(part('m'));
  return month ? isoDate(Number(part('y')), month, Number(part('d'))) : undefined;
}

/** A date field may also hold a time, both, or a range. The application stores `2031-03-04 17:30` or `<start> ~ <end>`. */
export interface DateStyle {
  shape: 'day' | 'time' | 'day and time' | 'range in one input' | 'range in two inputs';
  dateFormat: string;
  clock: 'HH:mm' | 'HH:mm:ss' | 'hh:mm AM';
  rangeSeparator: string;
}

export const isRange = ({ shape }: DateStyle) => shape.startsWith('range');

const twoDigits = (number: number) => String(number).padStart(2, '0');

function formatTime(time: string, clock: DateStyle['clock']) {
  if (clock !== 'hh:mm AM') return clock === 'HH:mm' ? time : `${time}:00`;
  const [hour, minute] = time.split(':').map(Number);
  return `${twoDigits(hour % 12 || 12)}:${twoDigits(minute)} ${hour < 12 ? 'AM' : 'PM'}`;
}

/** Accepts only the exact format that `clock` names. */
function parseTime(words: string, clock: DateStyle['clock']) {
  const [, hours, minutes, period] = /^(\d\d):(\d\d)(?::00| (AM|PM))?$/.exec(words) ?? [];
  const hour = period ? (Number(hours) % 12) + (period === 'PM' ? 12 : 0) : Number(hours);
  const time = `${twoDigits(hour)}:${minutes}`;
  return hours && formatTime(time, clock) === words ? time : undefined;
}

export function formatDateValue(value: string, style: DateStyle) {
  return value
    .replace(/\d\d:\d\d/, (time) => formatTime(time, style.clock))
    .replace(/\d{4}-\d\d-\d\d/g, (date) => formatDate(date, style.dateFormat))
    .replace(' ~ ', style.rangeSeparator);
}

export function parseDateValue(words: string, style: DateStyle) {
  const { shape, dateFormat, clock, rangeSeparator } = style;
  if (shape === 'day') return parseDate(words, dateFormat);
  if (shape === 'time') return parseTime(words, clock);
  if (shape === 'day and time') {
    const [dateText, timeText = ''] = words.split(/ (?=\d\d:)/);
    const [date, time] = [parseDate(dateText, dateFormat), parseTime(timeText, clock)];
    return date && time && `${date} ${time}`;
  }
  const [start, end] = words.split(rangeSeparator).map((each) => parseDate(each, dateFormat));
  return start && end && start <= end ? `${start} ~ ${end}` : undefined;
}

export function formatAmount(amount: string, language: string) {
  return amount && Number(amount).toLocaleString(language, { minimumFractionDigits: 2 });
}

/** Drops the thousands separator wherever it stands, so in German `2.5` is 25. */
export function parseAmount(words: string, language: string) {
  const [group, point] = language === 'de' ? ['.', ','] : [',', '.'];
  const amount = Number(words.replaceAll(group, '').replace(point, '.'));
  return Number.isNaN(amount) ? undefined : words && String(amount);
}
