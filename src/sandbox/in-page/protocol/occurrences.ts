/** Finds words in a text, for `fill --replace`. */

import escapeRegExp from 'escape-string-regexp';

export interface Span {
  start: number;
  end: number;
}

/** Any run of spaces matches any other. Overlapping occurrences are all returned. */
export function occurrencesOf(words: string, whole: string): Span[] {
  const pattern = words
    .split(/(\s+)/)
    .map((part) => {
      if (/[\r\n]/.test(part)) return '\\s*\\n\\s*';
      return /\s/.test(part) ? '[^\\S\\n]+' : escapeRegExp(part);
    })
    .join('');
  // A run of spaces counts as one starting point, not one for each space.
  const start = /^\s/.test(words) ? '(?<!\\s)' : '';
  return [...whole.matchAll(new RegExp(`${start}(?=(${pattern}))`, 'g'))].map((match) => ({
    start: match.index,
    end: match.index + match[1].length,
  }));
}

/**
 * The smallest edit that turns the span into `replacement`. The common prefix and suffix are left
 * alone, so they keep their formatting.
 */
export function leastChange(
  whole: string,
  { start, end }: Span,
  replacement: string,
): Span & { inserted: string } {
  const removed = [...whole.slice(start, end)];
  const added = [...replacement];
  // Always replace at least one old character, so that the new ones inherit its formatting.
  const mayKeepMore = (): boolean => removed.length > 1 && added.length > 0;
  while (mayKeepMore() && removed[0] === added[0]) {
    start += removed[0].length;
    removed.shift();
    added.shift();
  }
  while (mayKeepMore() && removed.at(-1) === added.at(-1)) {
    removed.pop();
    added.pop();
  }
  return { start, end: start + removed.join('').length, inserted: added.join('') };
}
