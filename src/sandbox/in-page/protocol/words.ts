/** How a query's words are compared with a page's. The daemon and the inspector both go by this. */

import escapeRegExp from 'escape-string-regexp';

export interface Words {
  name?: string;
  /** A part is enough, in any case. */
  partial: boolean;
}

export function fold(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** Finds the words in folded text. */
export function patternOf({ name = '', partial }: Words): RegExp {
  return new RegExp(escapeRegExp(name), partial ? 'gi' : 'g');
}

export type Fits = (text: string | undefined) => boolean;

export function fitting(words: Words): Fits {
  const { source, ignoreCase } = patternOf(words);
  const pattern = new RegExp(words.partial ? source : `^(?:${source})$`, ignoreCase ? 'i' : '');
  return (text) => text !== undefined && pattern.test(fold(text));
}

/** Matches raw text wherever `fitting` could: whatever white space lies between the letters, in any case. */
export function loosePattern(words: string): RegExp {
  const letters = [...words.replace(/\s/g, '')].map((letter) => escapeRegExp(letter));
  return new RegExp(letters.join('[\\s\\u200b\\u00ad]*'), 'i');
}
