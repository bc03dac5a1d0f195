/** Renders lines as plain text. */
import { sortBy } from 'es-toolkit';
import { displayWidth } from './characters';
import type { Line, Phrase } from './geometry';

/** In ems. */
const LETTER_WIDTH = 0.5;
const MIN_SPACES = 2;
const MAX_SPACES = 120;

export function plainText(lines: Line[]): string {
  return lines.map(({ phrases }) => phrases.map(({ text }) => text).join(' ')).join('\n');
}

/** Pads with spaces, so that texts that are left-aligned on the page stay aligned. */
export function alignedText(lines: Line[]): string {
  const placed = lines.flatMap(({ phrases }, line) => phrases.map((phrase) => ({ phrase, line })));
  const margin = Math.min(...placed.map(({ phrase }) => phrase.left));
  const letter = Math.max(lines[0].size * LETTER_WIDTH, 1);
  const columnOf = ({ left }: Phrase): number => Math.round((left - margin) / letter);
  const texts = lines.map(() => '');
  // How many columns the texts so far have pushed the remaining ones to the right.
  let shift = 0;
  for (const { phrase, line } of sortBy(placed, [({ phrase }) => phrase.left])) {
    const width = displayWidth(texts[line]);
    if (width) shift = Math.max(shift, width + MIN_SPACES - columnOf(phrase));
    const spaces = Math.min(columnOf(phrase) + shift - width, MAX_SPACES);
    texts[line] += ' '.repeat(spaces) + phrase.text;
  }
  return texts.join('\n');
}
