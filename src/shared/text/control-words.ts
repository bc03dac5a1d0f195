/** How the words of `confirmControls` are matched against a control's name. */
import escapeRegExp from 'escape-string-regexp';

/** These are written without spaces, so a word may start and end anywhere. */
const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}';
const EDGE = `(?:(?<!\\p{L})|(?!\\p{L})|(?<=[${UNSPACED}])|(?=[${UNSPACED}]))`;
/** These endings still name the act: "payment", "deleting". "Payroll", "Sender" and "Deleted" do not. */
const ENDINGS = '(?:\\p{L}?ing|e?s|ment|t?ion|al)?';
const NOT_DENIED = "(?<!(?:don['’]t|do not) |不|不要|暂不)";

/** In lower case, with single spaces, and without characters that take no room. */
export function plainWords(words: string): string {
  return words
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, ' ')
    .trim()
    .toLowerCase();
}

/** A page may set a space between all the characters of a word. */
function closedUp(words: string): string {
  if (/^(\p{L} )+\p{L}$/u.test(words)) return words.replaceAll(' ', '');
  return words.replace(new RegExp(` (?=[${UNSPACED}])|(?<=[${UNSPACED}]) `, 'gu'), '');
}

/** As in a class or an id: `btnDeleteRow`, `icon-delete`. */
function wordsOfIdentifier(name: string): string {
  return name.replace(/(\p{Ll})(\p{Lu})|[-_]/gu, '$1 $2');
}

/** The first of `listed` that a person would read in the name. */
export function listedWordIn(name: string, listed: string[]): string | undefined {
  const spellings = [name, /^\p{Ll}/u.test(name) ? wordsOfIdentifier(name) : name].map((each) =>
    closedUp(plainWords(each)),
  );
  return listed.find((word) => {
    const stem = escapeRegExp(closedUp(word)).replace(/e$/, '(?:e|(?=ing|ion|al))');
    const pattern = new RegExp(`${NOT_DENIED}${EDGE}${stem}${ENDINGS}${EDGE}`, 'u');
    return spellings.some((spelling) => pattern.test(spelling));
  });
}
