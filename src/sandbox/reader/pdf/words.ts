/** Groups glyphs into words. */
import { normalizeUnicode } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { UNREADABLE, WIDE } from './characters';
import type { Font, Glyph } from './drawing';
import { type Phrase, upright } from './geometry';

/** In ems. A wider gap ends a word. */
export const MAX_LETTER_GAP = 0.12;
const NO_CHARACTER = /(?![\t\n\r])[\p{Cc}\p{Co}\p{Cs}\p{Cn}\ufffd]/u;
/** Microsoft Word's bullets, in the private-use range of the Symbol and Wingdings fonts. */
const PRIVATE_BULLET = /^[\uf0b7\uf0a7]$/;

/** A font with no Unicode map yields glyph ids, some of which happen to look like letters. */
function isUnreadable(font: Font, texts: string[]): boolean {
  const fractionOf = (pattern: RegExp): number =>
    texts.filter((text) => pattern.test(text)).length / texts.length;
  const broken = fractionOf(NO_CHARACTER);
  const hasNoMap = font.composite && font.toUnicode?.firstChar !== undefined;
  if (!hasNoMap) return broken > 0.15;
  // Some programs use code points as glyph ids, so trust text that has spaces or is mostly CJK.
  return broken > 0 || !(texts.includes(' ') || fractionOf(WIDE) > 0.5);
}

export function withUnreadableMarked(glyphs: Glyph[]): Glyph[] {
  const textsByFont = new Map<Font, string[]>();
  for (const { font, text } of glyphs) {
    if (PRIVATE_BULLET.test(text)) continue;
    if (!textsByFont.has(font)) textsByFont.set(font, []);
    textsByFont.get(font)?.push(text);
  }
  const unreadable = [...textsByFont].filter(([font, texts]) => isUnreadable(font, texts));
  const unreadableFonts = new Set(unreadable.map(([font]) => font));
  return glyphs.map((glyph) => {
    if (PRIVATE_BULLET.test(glyph.text)) return { ...glyph, text: '•' };
    const isLost = unreadableFonts.has(glyph.font) || NO_CHARACTER.test(glyph.text);
    return isLost ? { ...glyph, text: UNREADABLE } : glyph;
  });
}

/** Some fonts map Chinese characters to lookalike Kangxi radicals, which a search would miss. */
function searchable(text: string): string {
  return normalizeUnicode(text).replace(/[\u2f00-\u2fd5]/g, (radical: string) =>
    radical.normalize('NFKC'),
  );
}

/** Moves a superscript or a subscript onto the baseline of the word beside it. */
function onLineOf(word: Phrase, neighbours: (Phrase | undefined)[]): Phrase {
  const base = neighbours.find(
    (other) =>
      other &&
      word.size < other.size * 0.9 &&
      Math.abs(word.baseline - other.baseline) < other.size * 0.6 &&
      Math.max(other.left - word.right, word.left - other.right) < other.size / 2,
  );
  return base ? { ...word, baseline: base.baseline } : word;
}

/** All the glyphs must be at `angle`. */
export function wordsOf(glyphs: Glyph[], angle: number): Phrase[] {
  const words: Phrase[] = [];
  let followsSpace = false;
  let previous = { text: '', left: NaN, baseline: NaN, isRaised: false };
  for (const { text, start, end, size, font } of glyphs) {
    if (!text.trim()) {
      followsSpace ||= text !== '';
      continue;
    }
    const [left, baseline] = upright(start, angle);
    const [right] = upright(end, angle);
    // Bold is sometimes faked by drawing each glyph twice.
    const distance = Math.hypot(left - previous.left, baseline - previous.baseline);
    if (text === previous.text && distance < size * 0.08) continue;

    const word = words.at(-1);
    const gap = word ? (left - word.right) / word.size : Infinity;
    const rise = word ? (word.baseline - baseline) / word.size : 0;
    const isSmaller = word !== undefined && size < word.size * 0.9;
    const isOnLine = Math.abs(rise) < (isSmaller ? 0.6 : 0.2);
    const continues = word && !followsSpace && isOnLine && gap > -0.6 && gap < MAX_LETTER_GAP;
    const isRaised = Boolean(continues) && isSmaller && rise > 0.2;
    if (continues) {
      // Without the ^, 120 with footnote 1 would read as 1201.
      if (isRaised && !previous.isRaised && /\d/.test(text)) word.text += '^';
      if (text !== UNREADABLE || previous.text !== UNREADABLE) word.text += text;
      word.right = Math.max(word.right, right);
    } else {
      const order = words.length;
      words.push({ text, left, right, baseline, size, font: font.name ?? '', order, followsSpace });
    }
    followsSpace = false;
    previous = { text, left, baseline, isRaised };
  }
  return words.map((word, index) => ({
    ...onLineOf(word, [words[index - 1], words[index + 1]]),
    text: searchable(word.text),
  }));
}
