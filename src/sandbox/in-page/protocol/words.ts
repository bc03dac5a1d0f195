/** Matches a query's text against a page's text. Shared by the daemon and the inspector. */

import escapeRegExp from 'escape-string-regexp';

export interface Words {
  name?: string;
  /** Match a substring, ignoring case. */
  partial: boolean;
}

export function fold(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

const WIDE_OFFSET = 0xfee0;
const SPACELESS = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;
/** Invisible text-direction marks. */
const DIRECTION_MARKS = '[\\u200e\\u200f\\u2066-\\u2069]*';
/** What a label may have around its text: asterisks, colons, and a note such as `(optional)`. */
const LABEL_START = '(?:[*＊] ?)?';
const NEED = '(?:[必选選]填|可[选選]|[Rr]equired|[Oo]ptional)';
const LABEL_END = `(?: ?(?:[*＊:：]|[(（]${NEED}[)）]|[-–] ${NEED})){0,2}`;

/** Matches a character in its half-width and its full-width form. */
function eitherWidth(character: string): string {
  const narrow = /[！-～]/.test(character) ? character.normalize('NFKC') : character;
  if (!/[!-~]/.test(narrow)) return escapeRegExp(character);
  return `(?:${escapeRegExp(narrow)}|${String.fromCharCode(narrow.charCodeAt(0) + WIDE_OFFSET)})`;
}

/**
 * Matches the words in text that has been through `fold`. A space next to a Chinese, Japanese or
 * Korean character is optional.
 */
export function patternOf({ name = '', partial }: Words): RegExp {
  const letters = [...name.matchAll(/(\s*)(\S)/gu)];
  const source = letters.map(([, space, letter], index) => {
    if (!index) return eitherWidth(letter);
    const isOptional = SPACELESS.test(letter + letters[index - 1][2]);
    return (isOptional ? ' ?' : space && ' ') + eitherWidth(letter);
  });
  return new RegExp(DIRECTION_MARKS + source.join('') + DIRECTION_MARKS, partial ? 'gi' : 'g');
}

export type Fits = (text: string | undefined) => boolean;

export function fitting(words: Words): Fits {
  const { source, ignoreCase } = patternOf(words);
  const pattern = new RegExp(
    words.partial ? source : `^${LABEL_START}${source}${LABEL_END}$`,
    ignoreCase ? 'i' : '',
  );
  return (text) => text !== undefined && pattern.test(fold(text));
}

/**
 * Matches unfolded text wherever `fitting` could: it ignores case, and white space between letters.
 */
export function loosePattern(words: string): RegExp {
  const letters = [...words.replace(/\s/g, '')].map(eitherWidth);
  return new RegExp(letters.join('[\\s\\u200b\\u00ad]*'), 'i');
}

/** Formatting that changes the meaning of text. */
export type Mark = 'struck' | 'inserted' | 'raised';

/** The prefix and suffix that show a mark: `~~50~~`, `++40++`, `10^3`. */
export function signsOf(words: string, mark: Mark | undefined): [string, string] {
  if (mark === 'struck') return ['~~', '~~'];
  if (mark === 'inserted') return ['++', '++'];
  if (mark === 'raised') return /^[\p{L}\p{N}]+$/u.test(words) ? ['^', ''] : ['^(', ')'];
  return ['', ''];
}

export function withMark(words: string, mark: Mark | undefined): string {
  const [before, after] = signsOf(words, mark);
  return before + words + after;
}

/** A time of day, or a countdown. */
const CLOCK_TEXT =
  /\d+:\d\d(:\d\d)?|(\d+\s*(小?时|分钟?|h|m|min(ute)?s?)\s*)*\d+\s*(秒|s\b|sec(ond)?s?\b)|\d+\s*(分钟|min(ute)?s?\b)/gi;

export function withoutClocks(words: string): string {
  return words.replace(CLOCK_TEXT, '');
}
