import escapeRegExp from 'escape-string-regexp';
import { formsOf, looseSpellingOf, spellingsOf, variantsOf } from './spellings';

/** Shorter values would be masked all over ordinary text. */
export const MIN_SECRET_LENGTH = 4;

export interface NamedSecret {
  name: string;
  value: string;
}

export interface MaskOptions {
  /** A match that lies wholly inside a match of this global pattern is not masked. */
  exempt?: RegExp;
  /** The text may contain a truncated secret, followed by an ellipsis or a closing quote. */
  mayBeCut?: boolean;
}

/** The position of a secret in a text. */
export interface SecretSpan {
  name: string;
  start: number;
  end: number;
}

export interface Mask {
  (text: string, options?: MaskOptions): string;
  find(text: string, options?: MaskOptions): SecretSpan[];
}

export const NO_MASK: Mask = Object.assign((text: string) => text, { find: () => [] });

/** One spelling of a secret. `characters` lists the encodings of each of its characters. */
interface Spelling {
  name: string;
  characters: string[][];
  /** For a loose spelling: a sticky pattern for one separator between two characters. */
  gap?: RegExp;
}

const MAX_GAP_PARTS = 4;
/** A secret that a page has shortened is masked if this much, and at least half, of it shows. */
const MIN_SHORTENED_CHARS = 8;
/** A prefix this long is masked wherever it appears. This also bounds the cost of a near miss. */
const ALWAYS_MASKED_PREFIX_CHARS = 48;
/** A truncated secret shorter than this cannot be told from ordinary text. */
const SHORTEST_CUT_CHARS = 3;
/** Playwright truncates longer texts in a locator, without adding an ellipsis. */
const LONGEST_UNCUT_LITERAL = 30;
const ALWAYS_EXEMPT = /<secret>[\w.-]+<\/secret>|\[ref=(?:f\d+)?e\d+\]/g;

/** Returns `position`, and the position after each consecutive separator that starts there. */
function positionsAfterGap(text: string, position: number, gap: RegExp): number[] {
  const positions = [position];
  gap.lastIndex = position;
  while (positions.length <= MAX_GAP_PARTS && gap.test(text)) positions.push(gap.lastIndex);
  return positions;
}

/** How many characters of `spelling` match the text from `start`, and where the match ends. */
function matchPrefix(
  text: string,
  start: number,
  spelling: Spelling,
): { count: number; end: number } {
  let ends = [start];
  let count = 0;
  for (const forms of spelling.characters) {
    const next = new Set<number>();
    const { gap } = spelling;
    const starts = gap && count ? ends.flatMap((end) => positionsAfterGap(text, end, gap)) : ends;
    for (const position of starts) {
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

/**
 * Whether a short match of digits has another digit next to it, and so is part of other numbers.
 */
function isPartOfLongerRun(text: string, start: number, end: number): boolean {
  const isShortNumber =
    /^\D*(\d\D*){1,8}$/.test(text.slice(start, end)) && !/\p{L}/u.test(text.slice(start, end));
  return isShortNumber && /\d/.test((text[start - 1] ?? '') + (text[end] ?? ''));
}

/** The end of the secret that starts at `start`, or `start` if there is none. */
function endOfSecret(text: string, start: number, spelling: Spelling, mayBeCut = false): number {
  const { count, end } = matchPrefix(text, start, spelling);
  const needed = Math.min(spelling.characters.length, ALWAYS_MASKED_PREFIX_CHARS);
  if (count >= needed) return spelling.gap && isPartOfLongerRun(text, start, end) ? start : end;
  const isShortened = /^ ?(…|\.\.\.|\*\*\*)/.test(text.slice(end, end + 4));
  if (isShortened && count >= Math.max(MIN_SHORTENED_CHARS, needed / 2)) return end;
  if (spelling.gap) return start;
  const isCut = mayBeCut && count >= SHORTEST_CUT_CHARS && isCutAt(text, start, end, spelling);
  return isCut ? end : start;
}

/** One entry per character of the text: 1 if it is exempt from masking, otherwise 0. */
function exemptCharacters(text: string, exempt: RegExp | undefined): Uint8Array {
  const exempted = new Uint8Array(text.length);
  for (const pattern of exempt ? [ALWAYS_EXEMPT, exempt] : [ALWAYS_EXEMPT]) {
    for (const match of text.matchAll(pattern))
      exempted.fill(1, match.index, match.index + match[0].length);
  }
  return exempted;
}

function spellingsOfAll(secrets: NamedSecret[]): Spelling[] {
  const known = new Map<string, string[]>();
  const cachedForms = (character: string): string[] => {
    const forms = known.get(character) ?? formsOf(character);
    known.set(character, forms);
    return forms;
  };
  const looseForms = (character: string): string[] => variantsOf(character).flatMap(cachedForms);
  return secrets.flatMap(({ name, value }): Spelling[] => {
    const exact = spellingsOf(value).map((spelling) => ({
      name,
      characters: [...spelling].map(cachedForms),
    }));
    const loose = looseSpellingOf(value);
    if (!loose) return exact;
    const characters = [...loose.characters].map(looseForms);
    return [...exact, { name, characters, gap: new RegExp(loose.gap, 'uy') }];
  });
}

/** Matches where a secret may start. A pattern for whole secrets could be too large to compile. */
function startPattern(spellings: Spelling[]): RegExp {
  const anyOf = (forms: string[]): string => `(?:${forms.map(escapeRegExp).join('|')})`;
  const starts = spellings.map(({ characters, gap }) =>
    characters
      .slice(0, SHORTEST_CUT_CHARS)
      .map(anyOf)
      .join(gap ? `${gap.source}{0,${MAX_GAP_PARTS}}` : ''),
  );
  return new RegExp(`(?=${[...new Set(starts)].join('|')})`, 'gu');
}

function secretTag(name: string): string {
  return `<secret>${name}</secret>`;
}

/** Replaces each span with a tag. */
export function withTags(text: string, spans: SecretSpan[], tagFor = secretTag): string {
  let masked = '';
  let copiedTo = 0;
  for (const { name, start, end } of spans) {
    masked += text.slice(copiedTo, start) + tagFor(name);
    copiedTo = end;
  }
  return masked + text.slice(copiedTo);
}

export function maskFromFinder(find: Mask['find']): Mask {
  const mask = (text: string, options?: MaskOptions): string => withTags(text, find(text, options));
  return Object.assign(mask, { find });
}

/** Replaces every form of each value with `<secret>name</secret>`. */
export function maskFor(secrets: NamedSecret[]): Mask {
  const spellings = spellingsOfAll(secrets);
  if (!spellings.length) return NO_MASK;
  const starts = startPattern(spellings);

  return maskFromFinder((text, { exempt, mayBeCut } = {}) => {
    let exempted: Uint8Array | undefined;
    const spans: SecretSpan[] = [];
    for (const { index: start } of text.matchAll(starts)) {
      if (start < (spans.at(-1)?.end ?? 0)) continue;
      const ends = spellings.map((spelling) => endOfSecret(text, start, spelling, mayBeCut));
      const end = Math.max(...ends);
      if (end === start) continue;
      exempted ??= exemptCharacters(text, exempt);
      if (exempted.subarray(start, end).includes(0))
        spans.push({ name: spellings[ends.indexOf(end)].name, start, end });
    }
    return spans;
  });
}

export interface Piece {
  /** The separator between the previous piece and this one. */
  gap: string;
  text: string;
}

/** Finds secrets in the joined pieces, and returns the spans that fall within each piece. */
export function spansInPieces(pieces: Piece[], mask: Mask): SecretSpan[][] {
  const spans = mask.find(pieces.map(({ gap, text }) => gap + text).join(''));
  let pieceEnd = 0;
  let first = 0;
  return pieces.map(({ gap, text }) => {
    const pieceStart = pieceEnd + gap.length;
    pieceEnd = pieceStart + text.length;
    while (spans[first]?.end <= pieceStart) first += 1;
    const inside: SecretSpan[] = [];
    for (let index = first; text && spans[index]?.start < pieceEnd; index++) {
      const { name, start, end } = spans[index];
      inside.push({
        name,
        start: Math.max(start - pieceStart, 0),
        end: Math.min(end, pieceEnd) - pieceStart,
      });
    }
    return inside;
  });
}

/** Masks field values, including a secret that is split across neighbouring fields. */
export function maskValues(values: string[], mask: Mask): string[] {
  const spans = spansInPieces(
    values.map((text) => ({ gap: '', text })),
    mask,
  );
  return values.map((value, index) => mask(withTags(value, spans[index])));
}
