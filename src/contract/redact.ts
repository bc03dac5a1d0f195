import type { Settings } from './settings';

export type Redact = (text: string) => string;

const ENTITIES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": "&#39;|&#x27;|''",
};
const ESCAPES: Record<string, string> = { '\n': 'n', '\r': 'r', '\t': 't', '\b': 'b', '\f': 'f' };

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}

function hex(value: number, width: number): string {
  return value
    .toString(16)
    .padStart(width, '0')
    .replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
}

/** Matches one character as it is, or escaped for JSON, YAML, HTML or a URL, once or several times over. */
function characterPattern(character: string): string {
  const percent = [...Buffer.from(character)].map((byte) => `%(?:25)?${hex(byte, 2)}`).join('');
  if (/[a-z0-9]/i.test(character)) return `(?:${character}|${percent})`;
  const unicode = character
    .split('')
    .map((unit) => `\\\\{1,4}u${hex(unit.charCodeAt(0), 4)}`)
    .join('');
  const forms = [percent, unicode, `\\\\{0,7}${escapeRegExp(character)}`];
  if (ENTITIES[character]) forms.unshift(ENTITIES[character]);
  if (ESCAPES[character]) forms.push(`\\\\{1,4}${ESCAPES[character]}`);
  if (/\s/.test(character)) forms.push('\\+', ' ');
  return `(?:${forms.join('|')})`;
}

/** The characters that `value` alone decides in base64, at each of the three offsets it can have in a longer text. */
function base64Patterns(value: string): string[] {
  const bytes = Buffer.from(value);
  const cores = [0, 1, 2].map((offset) =>
    Buffer.concat([Buffer.alloc(offset), bytes])
      .toString('base64')
      .slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3)),
  );
  return [bytes.toString('base64').replace(/=+$/, ''), ...cores]
    .filter((form) => form.length >= 4)
    .map((form) =>
      form.replace(/[+/]/g, (sign) => (sign === '+' ? '(?:[+-]|%2[bB])' : '(?:[/_]|%2[fF])')),
    );
}

/** Replaces every form of each value with `<secret>name</secret>`. */
export function redactor(secrets: { name: string; value: string }[]): Redact {
  if (!secrets.length) return (text) => text;
  const longestFirst = [...secrets].sort((a, b) => b.value.length - a.value.length);
  const groups = longestFirst.map(({ value }) => {
    // A snapshot trims a field's value and folds its white space.
    const spellings = [...new Set([value, value.trim().replace(/\s+/g, ' ')])];
    return `(${[...spellings.map((spelling) => [...spelling].map(characterPattern).join('')), ...base64Patterns(value)].join('|')})`;
  });
  const pattern = new RegExp(`<secret>[\\w.-]+</secret>|${groups.join('|')}`, 'g');
  return (text) =>
    text.replace(pattern, (match, ...captures: unknown[]) => {
      const secret = longestFirst.find((_, index) => captures[index] !== undefined);
      return secret ? `<secret>${secret.name}</secret>` : match;
    });
}

/** The admin's secrets, and the credentials inside the other settings. */
export function secretsIn({
  secrets,
  remoteBrowser,
  proxy,
  npmRegistry,
  browserDownloadHost,
}: Settings): { name: string; value: string }[] {
  const urls = { proxy, npmRegistry, browserDownloadHost, remoteBrowser: remoteBrowser?.endpoint };
  const credentials = Object.entries(urls).flatMap(([name, text]) => {
    if (!text) return [];
    const url = new URL(text);
    const tokens = [...url.searchParams.values()].filter((value) => value.length >= 8);
    return [decodeURIComponent(url.password), ...tokens].map((value) => ({ name, value }));
  });
  const headers = Object.values(remoteBrowser?.headers ?? {})
    .flatMap((value) => [value, value.replace(/^(Bearer|Basic) +/i, '')])
    .map((value) => ({ name: 'remoteBrowser', value }));
  return [...secrets, ...[...credentials, ...headers].filter(({ value }) => value.length >= 4)];
}
