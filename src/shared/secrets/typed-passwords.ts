/** Masks typed passwords. They often contain ordinary words, so false matches need more care. */
import type { NamedSecret, SecretSpan } from './mask';
import { maskFor, MIN_SECRET_LENGTH } from './mask';

const NAME = 'password';
/** A page that logs keystrokes shows a password's prefixes too. Mask this many of the longest. */
const MASKED_PREFIXES = 3;
const MIN_DISTINCTIVE_CHARS = 8;
/** A card's security code has three digits. Anything shorter only matches a whole value. */
const MIN_SEARCHED_CHARS = 3;
const ENDS_IN_ESCAPE = /(%(25)*[\da-f]{2}|\\u[\da-f]{4}|\\[nrt])$/i;
const MAX_ESCAPE_CHARS = 7;

/** Whether the value is unlikely to appear on a page by coincidence. */
function isDistinctive(value: string): boolean {
  return value.length >= MIN_DISTINCTIVE_CHARS && /\p{L}/u.test(value) && /\d/.test(value);
}

function asSecret(value: string): NamedSecret {
  return { name: NAME, value };
}

/** The values to mask in all output, for a password that the agent must not see. */
export function secretsForPassword(password: string): NamedSecret[] {
  if (password.length < MIN_SECRET_LENGTH) return [];
  const characters = [...password];
  const prefixes = Array.from({ length: MASKED_PREFIXES }, (_, index) =>
    characters.slice(0, -1 - index).join(''),
  );
  return [password, ...prefixes.filter(isDistinctive)].map(asSecret);
}

function isPartOfLongerWord(text: string, { start, end }: SecretSpan): boolean {
  const before = text.slice(Math.max(0, start - MAX_ESCAPE_CHARS), start);
  const continuesBefore = /([a-z\d]|\d\.)$/i.test(before) && !ENDS_IN_ESCAPE.test(before);
  return continuesBefore || /^([a-z\d]|\.\d)/i.test(text.slice(end, end + 2));
}

/** Finds these passwords in any encoding. The PIN 1234 is not found in the amount 51234.00. */
export function passwordFinder(passwords: string[]): (text: string) => SecretSpan[] {
  const searched = passwords.filter(({ length }) => length >= MIN_SEARCHED_CHARS);
  const mask = maskFor(searched.map((value) => ({ name: value, value })));
  return (text) => {
    if (passwords.includes(text)) return [{ name: NAME, start: 0, end: text.length }];
    return mask
      .find(text)
      .filter((span) => isDistinctive(span.name) || !isPartOfLongerWord(text, span))
      .map((span) => ({ ...span, name: NAME }));
  };
}
