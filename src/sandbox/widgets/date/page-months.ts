/** Reads the names of months. */

import type { SeenText } from '../../in-page/perception/seen-text';

export const YEAR = /(?<!\d)[12]\d{3}(?!\d)/;
const MAX_NAME_CHARS = 12;

/** In the page's language, the browser's, English and Chinese. The longest come first. */
function monthNames(): { number: number; name: string }[] {
  const languages = Intl.DateTimeFormat.supportedLocalesOf([navigator.language, 'en', 'zh']);
  if (/^[a-z]{2}(-[a-z]{2})?$/i.test(document.documentElement.lang))
    languages.unshift(document.documentElement.lang);
  const formats = languages.flatMap((language) =>
    (['long', 'short'] as const).map((month) => new Intl.DateTimeFormat(language, { month })),
  );
  const names = formats.flatMap((format) =>
    Array.from({ length: 12 }, (_, index) => ({
      number: index + 1,
      name: format.format(new Date(2000, index)).toLowerCase().replace('.', ''),
    })),
  );
  return names.sort((a, b) => b.name.length - a.name.length);
}

export function monthIn(title: string, names = monthNames()): number | undefined {
  const rest = title.replace(YEAR, ' ').toLowerCase();
  const numeral = /(?<!\d)(0?[1-9]|1[0-2])(?!\d)/.exec(rest);
  return numeral ? Number(numeral[1]) : names.find(({ name }) => rest.includes(name))?.number;
}

/** Each run of the twelve months that is laid out in several columns. */
export function gridsOfMonths(texts: SeenText[]): SeenText[][] {
  const short = texts.filter(
    ({ words }) => words.length <= MAX_NAME_CHARS && /\p{L}/u.test(words) && !YEAR.test(words),
  );
  if (short.length < 12) return [];
  const names = monthNames();
  const numbers = short.map(({ words }) => monthIn(words, names));
  const startsYear = (at: number): boolean =>
    numbers.slice(at, at + 12).filter((number, index) => number === index + 1).length === 12;
  const runs = [...short.keys()].filter(startsYear).map((at) => short.slice(at, at + 12));
  return runs.filter(([first, second]) => second.box.left > first.box.right);
}
