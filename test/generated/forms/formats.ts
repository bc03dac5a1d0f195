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

/** Like many a parser, it lets month 24 run on into the next year. */
export function parseDate(words: string, format: string) {
  const units = format.match(/y+|m+|d+/g)!;
  const parts = words.match(/\d+|[a-z]+/gi) ?? [];
  const part = (letter: string) => parts[units.findIndex((unit) => unit[0] === letter)];
  if (parts.length !== 3 || !/^\d{4}$/.test(part('y')) || !/^\d\d?$/.test(part('d')))
    return undefined;
  const month = format.includes('mmm') ? MONTHS.indexOf(part('m')) + 1 : Number(part('m'));
  return month ? isoDate(Number(part('y')), month, Number(part('d'))) : undefined;
}

export function formatAmount(amount: string, language: string) {
  return amount && Number(amount).toLocaleString(language, { minimumFractionDigits: 2 });
}

/** It drops the language's group mark wherever that stands, so in German `2.5` is 25. */
export function parseAmount(words: string, language: string) {
  const [group, point] = language === 'de' ? ['.', ','] : [',', '.'];
  const amount = Number(words.replaceAll(group, '').replace(point, '.'));
  return Number.isNaN(amount) ? undefined : words && String(amount);
}
