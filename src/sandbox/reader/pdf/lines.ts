/** Groups words into lines, and into phrases that could each be one table cell. */
import { sortBy } from 'es-toolkit';
import { needsSpace, UNREADABLE, WIDE } from './characters';
import { type Line, middleOf, overlaps, type Phrase, type Rule } from './geometry';
import { isHorizontal } from './rules';
import { isMuchLarger } from './watermarks';
import { MAX_LETTER_GAP } from './words';

/** In ems. Justified text stretches real spaces, so they may be wider than bare gaps. */
const MAX_SPACE = 1;
const MAX_BARE_GAP = 0.7;
const MIN_CELL_GAP = 0.18;
const MAX_BASELINE_SHIFT = 0.3;
/** In points. */
const ALIGNMENT_TOLERANCE = 0.3;

/** A bullet or a currency sign, which may be far from the text it belongs to. */
const PREFIX = /^([•◦▪●○■·]|\p{Sc})$/u;
const SENTENCE_END = /\p{L}[.,;?!]$/u;
const RIGHT_TO_LEFT = /[\u0590-\u08ff][\u0590-\u08ff ]*[\u0590-\u08ff]/g;

/** The y position halfway up a lower-case letter. */
function heightOfMiddle({ baseline, size }: Pick<Line, 'baseline' | 'size'>): number {
  return baseline - size * 0.3;
}

/** Groups phrases into lines by baseline, without merging any. */
export function linesOf(phrases: Phrase[], rules: Rule[]): Line[] {
  const groups: Phrase[][] = [];
  for (const phrase of sortBy(phrases, ['baseline'])) {
    const first = groups.at(-1)?.[0];
    const isLevel =
      first &&
      phrase.baseline - first.baseline < Math.min(first.size, phrase.size) * MAX_BASELINE_SHIFT;
    if (isLevel) groups.at(-1)?.push(phrase);
    else groups.push([phrase]);
  }
  const horizontal = rules.filter(isHorizontal);
  const vertical = sortBy(
    rules.filter((rule) => !isHorizontal(rule)),
    ['left'],
  );
  const lines: Line[] = [];
  for (const group of groups) {
    const { baseline, size } = group[0];
    const middle = heightOfMiddle(group[0]);
    const above = lines.at(-1);
    const crossing = vertical
      .filter(({ top, bottom }) => top < middle && middle < bottom)
      .map(middleOf);
    lines.push({
      phrases: sortBy(group, ['left']),
      baseline,
      size,
      // Merge close borders, since neighbouring cells may each draw their own.
      borders: crossing.filter((x, index) => !index || x - crossing[index - 1] > size / 2),
      rulesAbove: above
        ? horizontal.filter(({ top }) => heightOfMiddle(above) < top && top <= middle)
        : [],
      distanceAbove: above ? (baseline - above.baseline) / Math.min(size, above.size) : Infinity,
    });
  }
  return lines;
}

function isAlignedWithAny(word: Phrase, lines: Line[]): boolean {
  const isAligned = (other: Phrase): boolean =>
    other !== word &&
    (Math.abs(other.left - word.left) < ALIGNMENT_TOLERANCE ||
      Math.abs(other.right - word.right) < ALIGNMENT_TOLERANCE);
  return lines.some(({ phrases }) => phrases.some(isAligned));
}

interface Context {
  line: Line;
  neighbours: Line[];
  /** Some programs, such as TeX, draw no space characters and only leave gaps. */
  gapsAreSpaces: boolean;
}

function startsPhrase(before: Phrase, word: Phrase, context: Context): boolean {
  const { borders } = context.line;
  const gap = (word.left - before.right) / Math.max(before.size, word.size);
  if (borders.some((x) => before.right - 1 <= x && x <= word.left + 1)) return true;
  if (PREFIX.test(before.text) && !/\p{Sc}/u.test(word.text)) return false;
  if (before.isValue || word.isValue) return true;
  if (isMuchLarger(before.size, word.size) || isMuchLarger(word.size, before.size)) return true;
  const isRuled = borders.length > 2;
  // Short Chinese headings are often spread across their cell, as in "姓  名".
  if (isRuled && !needsSpace(before.text, word.text) && word.text.length === 1) return false;
  if (context.gapsAreSpaces && word.order === before.order + 1)
    return gap > (SENTENCE_END.test(before.text) ? 2 * MAX_SPACE : MAX_SPACE);
  if (gap > (word.followsSpace ? MAX_SPACE : MAX_BARE_GAP)) return true;
  if (word.followsSpace || gap < MIN_CELL_GAP || isRuled) return false;
  if (context.gapsAreSpaces) return false;
  // Word processors put a small gap between Chinese and Latin text, so also require alignment.
  if (WIDE.test(before.text.slice(-1) + word.text[0]))
    return isAlignedWithAny(word, context.neighbours);
  return true;
}

function phrasesIn(context: Context): Phrase[] {
  const phrases: Phrase[] = [];
  let previous: Phrase | undefined;
  for (const word of context.line.phrases) {
    const isDrawnTwice =
      previous?.text === word.text &&
      overlaps(previous, word) &&
      word.left - previous.left < word.size * 0.15;
    if (isDrawnTwice) continue;
    previous = word;
    const phrase = phrases.at(-1);
    if (!phrase || startsPhrase(phrase, word, context)) {
      phrases.push({ ...word });
      continue;
    }
    const gap = (word.left - phrase.right) / word.size;
    // Separate overlapping texts too, so that they do not read as one number.
    const isApart = gap > MAX_LETTER_GAP ? needsSpace(phrase.text, word.text) : gap < -0.3;
    const isStillUnreadable = word.text === UNREADABLE && phrase.text.endsWith(UNREADABLE);
    if (!isStillUnreadable) phrase.text += (word.followsSpace || isApart ? ' ' : '') + word.text;
    phrase.right = Math.max(phrase.right, word.right);
    phrase.order = word.order;
  }
  return phrases;
}

/** Reverses Hebrew and Arabic runs, which are drawn left to right but read right to left. */
function inLogicalOrder(phrase: Phrase): Phrase {
  if (phrase.isValue) return phrase;
  return {
    ...phrase,
    text: phrase.text.replace(RIGHT_TO_LEFT, (run) => [...run].reverse().join('')),
  };
}

function usesGapsAsSpaces(words: Phrase[]): boolean {
  const afterBareGap = words.filter((word, index) => {
    const gap = (word.left - words[index - 1]?.right) / word.size;
    const isLetter = /^\p{L}/u.test(word.text) && !WIDE.test(word.text[0]);
    return isLetter && !word.followsSpace && gap > MAX_LETTER_GAP && gap < MAX_BARE_GAP;
  });
  const afterSpace = words.filter(({ followsSpace }) => followsSpace);
  // A few bare gaps prove nothing, since narrow table cells have them too.
  return afterBareGap.length > Math.max(afterSpace.length, words.length / 8, 5);
}

export function phrasesOf(words: Phrase[], rules: Rule[]): Phrase[] {
  const gapsAreSpaces = usesGapsAsSpaces(words);
  const lines = linesOf(words, rules);
  return lines
    .flatMap((line, index) => {
      const neighbours = lines.slice(Math.max(index - 2, 0), index + 3);
      return phrasesIn({ line, neighbours, gapsAreSpaces });
    })
    .map(inLogicalOrder);
}
