/** The encodings in which a secret may appear, as a whole and character by character. */

const ENTITIES: Record<string, string[]> = {
  '&': ['&amp;'],
  '<': ['&lt;'],
  '>': ['&gt;'],
  '"': ['&quot;'],
  "'": ['&apos;', '&#039;', "''"],
};
const ESCAPES: Record<string, string> = { '\n': 'n', '\r': 'r', '\t': 't', '\b': 'b', '\f': 'f' };
/** JSON-escaping a text three times gives up to seven backslashes. */
const BACKSLASHES = [1, 2, 3, 4, 5, 6, 7].map((count) => '\\'.repeat(count));
const MIN_BASE64_CHARS = 4;

function inBothCases(numbers: number[], width: number, prefix: string): string[] {
  const digits = numbers.map((number) => number.toString(16).padStart(width, '0'));
  return [
    digits.map((each) => prefix + each).join(''),
    digits.map((each) => prefix + each.toUpperCase()).join(''),
  ];
}

/** A character, and its single or repeated escapes for JSON, YAML, HTML, XML and URLs. */
export function formsOf(character: string): string[] {
  const bytes = [...Buffer.from(character)];
  const forms = [character, ...inBothCases(bytes, 2, '%'), ...inBothCases(bytes, 2, '%25')];
  if (/^[a-z0-9]$/i.test(character)) return [...new Set(forms)];

  const units = character.split('').map((unit) => unit.charCodeAt(0));
  for (const backslashes of BACKSLASHES) {
    forms.push(backslashes + character, ...inBothCases(units, 4, `${backslashes}u`));
    if (ESCAPES[character]) forms.push(backslashes + ESCAPES[character]);
  }
  const codePoint = character.codePointAt(0) as number;
  const references = [`&#${codePoint}`, ...inBothCases([codePoint], 1, '&#x')];
  forms.push(...references.map((reference) => `${reference};`));
  if (/\s/.test(character)) forms.push('+', ' ');
  return [...new Set([...forms, ...(ENTITIES[character] ?? [])])];
}

/** The base64 characters that depend only on `bytes`, when `offset` other bytes precede them. */
function base64At(offset: number, bytes: Buffer): string {
  const encoded = Buffer.concat([Buffer.alloc(offset), bytes]).toString('base64');
  return encoded.slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3));
}

/** Separators that a page or a request may insert between groups of characters. */
const SEPARATOR = '[\\s\\p{Pd}._/·\\u200b\\u00ad]';
const ESCAPED_SEPARATOR = '\\+|%20|%2[Ff]|%[Cc]2%[Aa]0|\\\\{1,4}[nt]|&nbsp;';
const TAG = '<(?!/?secret>)/?[a-z][^<>]{0,200}>';
const LONG_GAP = `(?:${SEPARATOR}|${ESCAPED_SEPARATOR}|${TAG})`;
/** Excludes dots and slashes, with which a short number would match amounts and dates. */
const SHORT_GAP = `(?:[ \\u00a0-]|\\+|%20|${TAG})`;
const MIN_LOOSE_CHARS = 6;
const MIN_LONG_CHARS = 9;
/** A secret of only letters that is shorter than this may be an ordinary word. */
const MIN_UNUSUAL_WORD_CHARS = 12;

export interface LooseSpelling {
  /** The secret without its separators. Matched case-insensitively. */
  characters: string;
  /** A pattern for one separator between two characters. */
  gap: string;
}

/** Matches a secret that a page regroups or re-cases. Undefined if ordinary text could match. */
export function looseSpellingOf(value: string): LooseSpelling | undefined {
  const characters = value.replace(new RegExp(SEPARATOR, 'gu'), '');
  const mayBeWord = /^[a-z]+$/i.test(value) && value.length < MIN_UNUSUAL_WORD_CHARS;
  if (characters.length < MIN_LOOSE_CHARS || mayBeWord) return undefined;
  return { characters, gap: characters.length < MIN_LONG_CHARS ? SHORT_GAP : LONG_GAP };
}

/** The same character in either case, and at full width. */
export function variantsOf(character: string): string[] {
  const cases = [character, character.toLowerCase(), character.toUpperCase()];
  const wide = cases.map((each) =>
    each.replace(/[!-~]/g, (ascii) => String.fromCharCode(ascii.charCodeAt(0) + 0xfee0)),
  );
  return [...new Set([...cases, ...wide])];
}

export function spellingsOf(value: string): string[] {
  const bytes = Buffer.from(value);
  const base64 = [
    bytes.toString('base64').replace(/=+$/, ''),
    ...[0, 1, 2].map((offset) => base64At(offset, bytes)),
  ].filter((spelling) => spelling.length >= MIN_BASE64_CHARS);
  const base64Url = base64.map((spelling) => spelling.replaceAll('+', '-').replaceAll('/', '_'));
  // A snapshot trims a field's value and collapses its whitespace.
  const folded = value.trim().replace(/\s+/g, ' ');
  return [...new Set([value, folded, ...base64, ...base64Url])].filter(Boolean);
}
