import { posix } from 'node:path';
import { normalizeWords } from '../shared/text/control-words';

/** Text for the platform's admin console, in both of its languages. */
export interface Localized {
  en_US: string;
  zh_Hans: string;
}

/** Says what is wrong with a value. The message must not reveal a credential in that value. */
export class InvalidValue extends Error {
  readonly text: Localized;

  constructor(en_US: string, zh_Hans: string) {
    super(en_US);
    this.text = { en_US, zh_Hans };
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** An untouched form field arrives as null, blank text, or a list or object of such values. */
export function isBlank(value: unknown): boolean {
  if (typeof value === 'string') return value.trim() === '';
  if (typeof value === 'object' && value !== null) return Object.values(value).every(isBlank);
  return value === undefined || value === null;
}

export function text(value: unknown): string {
  const trimmed =
    typeof value === 'string' || typeof value === 'number' ? String(value).trim() : undefined;
  if (trimmed === undefined || /\p{Cc}/u.test(trimmed))
    throw new InvalidValue('must be one line of text', '必须是单行文本');
  return trimmed;
}

export function version(value: unknown): string {
  const spec = text(value)
    .replace(/^(@playwright\/cli)?@|^=/, '')
    .replace(/^v(?=\d)/i, '');
  if (/^\d+\.\d+\.\d+(-[\w.-]+)?$/.test(spec)) return spec;
  if (/^[a-z][a-z0-9-]*$/i.test(spec)) return spec.toLowerCase();
  throw new InvalidValue('must be an exact version or an npm tag', '必须是确切的版本号或 npm 标签');
}

export function absolutePath(value: unknown): string {
  const path = text(value);
  if (!path.startsWith('/') || posix.resolve(path) === '/')
    throw new InvalidValue('must be an absolute path below /', '必须是 / 之下的绝对路径');
  return posix.resolve(path);
}

export function integer(min: number, max: number): (value: unknown) => number {
  return (value) => {
    const digits =
      typeof value === 'string'
        ? value
            .normalize('NFKC')
            .trim()
            .replace(/(?<=\d)[,_ ](?=\d{3}\b)/g, '')
        : value;
    const number =
      typeof digits === 'number' || (typeof digits === 'string' && /^\d+(\.0)?$/.test(digits))
        ? Number(digits)
        : NaN;
    if (Number.isInteger(number) && number >= min && number <= max) return number;
    throw new InvalidValue(
      `must be a whole number from ${min} to ${max}`,
      `必须是 ${min} 到 ${max} 之间的整数`,
    );
  };
}

export function boolean(value: unknown): boolean {
  const word = String(value).trim().toLowerCase();
  if (['true', 'yes', 'on', '1'].includes(word)) return true;
  if (['false', 'no', 'off', '0'].includes(word)) return false;
  throw new InvalidValue('must be true or false', '必须是 true 或 false');
}

export function url(...schemes: string[]): (value: unknown) => string {
  return (value) => {
    try {
      const parsed = new URL(text(value));
      decodeURIComponent(parsed.username + parsed.password);
      if (schemes.includes(parsed.protocol.slice(0, -1)) && parsed.host)
        return parsed.search ? parsed.href : parsed.href.replace(/\/+$/, '');
    } catch {
      // Reported below.
    }
    const starts = schemes.map((scheme) => `${scheme}://`);
    throw new InvalidValue(
      `must be a URL that starts with ${starts.join(' or ')}`,
      `必须是以 ${starts.join(' 或 ')} 开头的 URL`,
    );
  };
}

/** A list or object may arrive as JSON text from a text area. */
export function structured(value: unknown): unknown {
  if (typeof value !== 'string' || !/^\s*(\{|\[\s*["{\]])/.test(value)) return value;
  try {
    return JSON.parse(value.trim());
  } catch {
    throw new InvalidValue('looks like JSON but is not valid JSON', '看起来是 JSON，但格式无效');
  }
}

function noEntries(): InvalidValue {
  return new InvalidValue(
    'has no entries; clear it to leave it unset',
    '没有任何条目；如不设置请清空',
  );
}

function notTextList(): InvalidValue {
  return new InvalidValue('must be a list of text entries', '必须是文本列表');
}

/** A bullet or number at the start of a pasted line. A lone `*` is an entry, not a bullet. */
const BULLET =
  /^[^\S\n]*(?:[-*+–—][^\S\n]+|[•·◦▪‣●][^\S\n]*|[(（]?\d{1,3}(?:[.)][^\S\n]+|[、）．][^\S\n]*)|[a-z]\)[^\S\n]+)(?=[^\s,;])/gim;

/**
 * Parses a list, or text split at lines, commas, semicolons or spaces. Drops bullets, quotes and
 * `#` comments.
 */
export function words(value: unknown, keepsPaths = false): string[] {
  const entries = [structured(value)].flat().filter((entry) => !isBlank(entry));
  const found = entries.flatMap((entry) => {
    if (typeof entry !== 'string') throw notTextList();
    return (
      entry
        .replace(/(^|\s)#.*/g, ' ')
        .replace(BULLET, '')
        // A comma in the path or query of a pasted URL does not start an entry.
        .replace(
          /(:\/\/[^\s/,;，；、]+\/)(?:(?![,;，；、](?:\s|$|\w+:\/\/|(?:\*\.)?[\w-]+\.[\w.:-]+(?:[\s,;/]|$)))\S)*/g,
          keepsPaths ? '$&' : '$1',
        )
        .replace(/[!！]\s+/g, '!')
        .split(/[\s,;，；、]+/)
        .map((word) => word.replace(/^["'“”‘’]+|["'“”‘’]+$/g, ''))
        .filter(Boolean)
    );
  });
  if (!found.length) throw noEntries();
  return found;
}

/** A base URL for links. Links are shown in the chat, so it must not contain a password. */
export function hostAddress(value: unknown): string {
  const address = url('http', 'https')(value);
  const { username, password, search, hash } = new URL(address);
  if (username || password || search || hash)
    throw new InvalidValue(
      'must have no login, query or fragment',
      '不能包含登录信息、查询参数或片段',
    );
  return address;
}

const PHRASE_SEPARATOR = /[\r\n\t,;，；、|]+/;

/** Like `words`, but an entry may contain spaces. Entries are returned in lower case. */
export function phrases(value: unknown): string[] {
  const given = structured(value);
  const entries = [given].flat().filter((entry) => !isBlank(entry));
  if (!entries.every((entry) => typeof entry === 'string')) throw notTextList();

  const lists = (entries as string[]).map((entry) =>
    entry
      .replace(/(^|\s)#.*/g, '')
      .replace(BULLET, '')
      .trim(),
  );
  const [first = ''] = lists;
  const isAmbiguous =
    typeof given === 'string' &&
    /\s/.test(first) &&
    !PHRASE_SEPARATOR.test(first) &&
    !/^["'“‘][^"'“”‘’]*["'”’]$/.test(first);
  if (isAmbiguous)
    throw new InvalidValue(
      'could be several words or one phrase; put commas between words, or quotes around a phrase',
      '无法判断是多个词还是一个短语；请用逗号分隔多个词，或给短语加上引号',
    );

  const found = lists
    .flatMap((list) => list.split(PHRASE_SEPARATOR))
    .map((phrase) => normalizeWords(phrase).replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}\p{M}]+$/gu, ''))
    .filter(Boolean);
  if (!found.length) throw noEntries();
  return found;
}
