/** How the words of `confirmControls` are matched against a control's name. */
import escapeRegExp from 'escape-string-regexp';

/** These are written without spaces, so a word may start anywhere. */
const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}';

/** In lower case, with single spaces, and without characters that take no room. */
export function plainWords(words: string): string {
  return words
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, ' ')
    .trim()
    .toLowerCase();
}

/** The first of `listed` with which a word of the name starts: `pay` is in "Payment", but not in "Repay". */
export function listedWordIn(name: string, listed: string[]): string | undefined {
  const spellings = [name, name.replace(/(\p{Ll})(\p{Lu})|[-_]/gu, '$1 $2')].map(plainWords);
  return listed.find((word) => {
    const startsWord = new RegExp(
      `(?:(?<!\\p{L})|(?<=[${UNSPACED}])|(?=[${UNSPACED}]))${escapeRegExp(word)}`,
      'u',
    );
    return spellings.some((spelling) => startsWord.test(spelling));
  });
}
