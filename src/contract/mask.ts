import escapeRegExp from 'escape-string-regexp';
import { formsOf, spellingsOf } from './spellings';

export interface NamedSecret {
  name: string;
  value: string;
}

export interface MaskOptions {
  /** A secret that lies wholly inside a match of this global pattern is a coincidence. */
  spare?: RegExp;
  /** The text may hold the start of a secret, followed by an ellipsis or a closing quote. */
  mayBeCut?: boolean;
}

export type Mask = (text: string, options?: MaskOptions) => string;

export const NO_MASK: Mask = (text) => text;

/** A secret's spelling, as the forms that each of its characters can take. */
interface Spelling {
  name: string;
  characters: string[][];
}

/** So much of a secret's start is masked anywhere. That also bounds the cost of a near miss. */
const TELLING_PREFIX_CHARS = 48;
/** Less than this before a cut cannot be told from ordinary text. */
const SHORTEST_CUT_CHARS = 3;
/** In a locator, Playwright cuts a text that is longer than this, and adds no ellipsis. */
const LONGEST_UNCUT_LITERAL = 30;
const ALWAYS_SPARED = /<secret>[\w.-]+<\/secret>|\[ref=(?:f\d+)?e\d+\]/g;

/** How many characters of `spelling` the text has from `start` on, and where they end. */
function follow(text: string, start: number, spelling: Spelling): { count: number; end: number } {
  let ends = [start];
  let count = 0;
  for (const forms of spelling.characters) {
    const next = new Set<number>();
    for (const position of ends) {
      for (const form of forms)
        if (text.startsWith(form, position)) next.add(position + form.length);
    }
    if (!next.size) break;
    ends = [...next];
    count += 1;
  }
  return { count, end: Math.max(...ends) };
}

function isCutAt(text: string, start: number, end: number, spelling: Spelling): boolean {
  const mark = /^\\?([…'"])/.exec(text.slice(end, end + 2))?.[1];
  if (mark === undefined || mark === '…') return mark === '…';
  const before = text.slice(Math.max(0, start - LONGEST_UNCUT_LITERAL), start);
  const charsSinceOpeningQuote = before.length - before.lastIndexOf(mark) - 1;
  return charsSinceOpeningQuote + spelling.characters.length > LONGEST_UNCUT_LITERAL;
}

/** Where the secret ends that starts at `start`; that same place if there is none. */
function endOfSecret(text: string, start: number, spelling: Spelling, mayBeCut = false): number {
  const { count, end } = follow(text, start, spelling);
  if (count >= Math.min(spelling.characters.length, TELLING_PREFIX_CHARS)) return end;
  const isCut = mayBeCut && count >= SHORTEST_CUT_CHARS && isCutAt(text, start, end, spelling);
  return isCut ? end : start;
}

/** One for each character of the text that the patterns match, and zero for the others. */
function sparedCharacters(text: string, spare: RegExp | undefined): Uint8Array {
  const spared = new Uint8Array(text.length);
  for (const pattern of spare ? [ALWAYS_SPARED, spare] : [ALWAYS_SPARED]) {
    for (const match of text.matchAll(pattern))
      spared.fill(1, match.index, match.index + match[0].length);
  }
  return spared;
}

function spellingsOfAll(secrets: NamedSecret[]): Spelling[] {
  const known = new Map<string, string[]>();
  const cachedForms = (character: string): string[] => {
    const forms = known.get(character) ?? formsOf(character);
    known.set(character, forms);
    return forms;
  };
  return secrets.flatMap(({ name, value }) =>
    spellingsOf(value).map((spelling) => ({ name, characters: [...spelling].map(cachedForms) })),
  );
}

/** Finds the places where a secret may start. A pattern for a whole secret could be too large. */
function startPattern(spellings: Spelling[]): RegExp {
  const anyOf = (forms: string[]): string => `(?:${forms.map(escapeRegExp).join('|')})`;
  const starts = spellings.map(({ characters }) =>
    characters.slice(0, SHORTEST_CUT_CHARS).map(anyOf).join(''),
  );
  return new RegExp(`(?=${[...new Set(starts)].join('|')})`, 'g');
}

/** Replaces every form of each value with `<secret>name</secret>`. */
export function maskFor(secrets: NamedSecret[]): Mask {
  const spellings = spellingsOfAll(secrets);
  if (!spellings.length) return NO_MASK;
  const starts = startPattern(spellings);

  return (text, { spare, mayBeCut } = {}) => {
    let spared: Uint8Array | undefined;
    let masked = '';
    let copiedTo = 0;
    for (const { index: start } of text.matchAll(starts)) {
      if (start < copiedTo) continue;
      const ends = spellings.map((spelling) => endOfSecret(text, start, spelling, mayBeCut));
      const end = Math.max(...ends);
      if (end === start) continue;
      spared ??= sparedCharacters(text, spare);
      if (!spared.subarray(start, end).includes(0)) continue;
      const { name } = spellings[ends.indexOf(end)];
      masked += `${text.slice(copiedTo, start)}<secret>${name}</secret>`;
      copiedTo = end;
    }
    return masked + text.slice(copiedTo);
  };
}
