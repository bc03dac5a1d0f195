/** Classifies text by its characters: amounts, dates, headings and CJK. */

/** Replaces text whose font has no mapping from glyphs to characters. */
export const UNREADABLE = '[unreadable]';

/** Full-width (CJK) characters, which are twice as wide as a Latin letter. */
export const WIDE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\u3000-\u30ff\uff01-\uff60]/u;

const AMOUNT =
  /^[-−+(]?([A-Z]{0,3}\p{Sc}|[A-Z]{3} )? ?[-−]?(\d{1,6}|\d[\d,.' ]*[.,]\d{1,4}) ?(\p{Sc}|%|元|CR|DR|[A-Z]{3})?[-)]?(\^\S+)?$/u;
const DATE = /^\d{1,4}[-/.年 ] ?(\d{1,2}|\p{L}{3})[-/.月 ] ?\d/u;
const WHOLE_FIGURE = /^([-−(]?\p{Sc}?(\d{1,3}(,\d{3})+|\d{4,})\.\d\d\)?|\d{4}[-/]\d\d[-/]\d\d)$/u;
const YEAR = /^(19|20)\d\d$/;

/** A count or an amount of money. Excludes long integers, which may be wrapped account numbers. */
export function isAmount(text: string): boolean {
  return AMOUNT.test(text);
}

/** Whether two lines are one wrapped amount or date. "12" above "3,456.00" counts as two. */
export function isBrokenFigure(upper: string, lower: string): boolean {
  return /\d\D/.test(upper) && WHOLE_FIGURE.test(upper + lower);
}

export function mayBeHeading(text: string): boolean {
  return YEAR.test(text) || !(isAmount(text) || DATE.test(text) || /^\d+$|[:：]$/.test(text));
}

export function displayWidth(text: string): number {
  return [...text].reduce((width, character) => width + (WIDE.test(character) ? 2 : 1), 0);
}

/** Whether to join two texts with a space. Chinese and Japanese use none, but Korean does. */
export function needsSpace(before: string, after: string): boolean {
  const pair = before.slice(-1) + after.slice(0, 1);
  return /\p{sc=Hangul}/u.test(pair) || ![...pair].every((character) => WIDE.test(character));
}
