/** Matches the words in `confirmControls` against a control's name. */
import escapeRegExp from 'escape-string-regexp';

/** Scripts that may be written without spaces, so that a word can start and end anywhere. */
const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}';
const WORD_BOUNDARY = `(?:(?<!\\p{L})|(?!\\p{L})|(?<=[${UNSPACED}])|(?=[${UNSPACED}]))`;
/** Suffixes that still name the action ("payment", "deleting"), unlike "Payroll" or "Deleted". */
const SUFFIXES = '(?:\\p{L}?ing|e?s|ment|t?ion|al)?';
const NOT_NEGATED = "(?<!(?:don['’]t|do not) |不|不要|暂不)";

/** Lower-cases the text, collapses whitespace and removes invisible characters. */
export function normalizeWords(words: string): string {
  return words
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, ' ')
    .trim()
    .toLowerCase();
}

/** Removes spaces used as letter spacing, as in "P a y" or "删 除". */
function withoutLetterSpacing(words: string): string {
  if (/^(\p{L} )+\p{L}$/u.test(words)) return words.replaceAll(' ', '');
  return words.replace(new RegExp(` (?=[${UNSPACED}])|(?<=[${UNSPACED}]) `, 'gu'), '');
}

/** Splits a class or an id such as `btnDeleteRow` or `icon-delete` into words. */
function wordsOfIdentifier(name: string): string {
  return name.replace(/(\p{Ll})(\p{Lu})|[-_]/gu, '$1 $2');
}

/** The first of `listed` that appears in `name` as a word and is not negated. */
export function listedWordIn(name: string, listed: string[]): string | undefined {
  const spellings = [name, /^\p{Ll}/u.test(name) ? wordsOfIdentifier(name) : name].map((each) =>
    withoutLetterSpacing(normalizeWords(each)),
  );
  return listed.find((word) => {
    const stem = escapeRegExp(withoutLetterSpacing(word)).replace(/e$/, '(?:e|(?=ing|ion|al))');
    const pattern = new RegExp(
      `${NOT_NEGATED}${WORD_BOUNDARY}${stem}${SUFFIXES}${WORD_BOUNDARY}`,
      'u',
    );
    return spellings.some((spelling) => pattern.test(spelling));
  });
}
