/** A watermark that is not rotated is recognised by its size. */
import { median } from 'es-toolkit';
import { overlaps, type Phrase } from './geometry';

const MIN_SIZE_RATIO = 2.5;
/** In ems. */
const CAPITAL_HEIGHT = 0.7;

export function isMuchLarger(size: number, other: number): boolean {
  return size >= other * MIN_SIZE_RATIO;
}

function isDrawnOver(large: Phrase, word: Phrase): boolean {
  const rise = large.baseline - (word.baseline - (word.size * CAPITAL_HEIGHT) / 2);
  const isLevel = rise > 0 && rise < large.size * CAPITAL_HEIGHT;
  return isMuchLarger(large.size, word.size) && isLevel && overlaps(large, word);
}

/** Finds large words that are drawn over other words, along with the rest of their lines. */
export function watermarksIn(words: Phrase[]): Phrase[] {
  const usual = median(words.map(({ size }) => size));
  const large = words.filter(({ size }) => isMuchLarger(size, usual));
  const marks = large.filter((mark) => words.some((word) => isDrawnOver(mark, word)));
  return large.filter((word) =>
    marks.some(({ size, baseline }) => size === word.size && baseline === word.baseline),
  );
}
