import {
  CAPABILITIES,
  type Capability,
  type Policy,
  type RemoteBrowser,
  type Secret,
} from '../shared/protocol/settings';
import { MIN_SECRET_LENGTH } from '../shared/secrets/mask';
import { authenticatorFor, isOtpUri } from '../shared/secrets/one-time-codes';
import { originRules } from './origin-rules';
import { InvalidValue, isBlank, isRecord, structured, text, url, words } from './values';

const MIN_PASSPHRASE_LENGTH = 12;

export function passphrase(value: unknown): string {
  const phrase = text(value).normalize('NFC');
  if (Buffer.byteLength(phrase) >= MIN_PASSPHRASE_LENGTH) return phrase;
  throw new InvalidValue(
    `needs at least ${MIN_PASSPHRASE_LENGTH} characters`,
    `至少需要 ${MIN_PASSPHRASE_LENGTH} 个字符`,
  );
}

export const CAPABILITY_CHOICES = [...CAPABILITIES, 'none'] as const;
type CapabilityChoice = (typeof CAPABILITY_CHOICES)[number];

export function capabilities(value: unknown): CapabilityChoice[] {
  const names = words(value).map((name) => name.toLowerCase().replace('_', '-'));
  if (names.every((name) => CAPABILITY_CHOICES.includes(name as CapabilityChoice)))
    return CAPABILITY_CHOICES.filter((name) => names.includes(name));
  throw new InvalidValue(
    `takes only ${CAPABILITIES.join(', ')} or none`,
    `只能取 ${CAPABILITIES.join('、')} 或 none`,
  );
}

/**
 * Adds one layer's `deniedCapabilities` to a policy. `byDefault` is denied too, unless the list
 * contains `none`.
 */
export function withDenied(
  { denied, deniedInScope = denied }: Policy,
  listed: CapabilityChoice[] | undefined,
  byDefault: Capability[],
): Pick<Policy, 'denied' | 'deniedInScope'> {
  const union = (...lists: CapabilityChoice[][]): Capability[] =>
    CAPABILITIES.filter((name) => lists.flat().includes(name));
  const defaults = listed?.includes('none') ? [] : byDefault;
  return {
    denied: union(denied, listed ?? [], defaults),
    deniedInScope: union(deniedInScope, listed ?? byDefault),
  };
}

function secret(entry: unknown, index: number): Secret {
  const invalid = (en: string, zh: string): InvalidValue =>
    new InvalidValue(`has an entry, number ${index + 1}, that ${en}`, `的第 ${index + 1} 项${zh}`);
  const { name, value, origins } = isRecord(entry) ? entry : ({} as Record<string, unknown>);
  if (typeof name !== 'string' || !/^\w[\w.-]*$/.test(name.trim()))
    throw invalid(
      'needs a name of letters, digits, "_", "." or "-"',
      '需要由字母、数字、“_”、“.”或“-”组成的名称',
    );
  const content = typeof value === 'number' ? String(value) : value;
  if (typeof content !== 'string' || content.trim().length < MIN_SECRET_LENGTH) {
    throw invalid(
      `needs a value of at least ${MIN_SECRET_LENGTH} characters`,
      `的值至少需要 ${MIN_SECRET_LENGTH} 个字符`,
    );
  }
  if (isOtpUri(content) && !authenticatorFor(content))
    throw invalid(
      'is an otpauth:// URI, but no valid one of the type totp',
      '是 otpauth:// 地址，但不是有效的 totp 类型',
    );
  if (isBlank(origins))
    throw invalid('needs the origins on which it may be typed', '需要指定可以输入它的站点');
  return { name: name.trim(), value: content, origins: originRules('allow')(origins) };
}

export function secrets(value: unknown): Secret[] {
  const list = [structured(value)]
    .flat()
    .filter((entry) => !isBlank(entry))
    .map(secret);
  if (new Set(list.map(({ name }) => name)).size < list.length)
    throw new InvalidValue('has two entries with one name', '包含同名的条目');
  return list;
}

function headers(value: unknown): Record<string, string> {
  if (isBlank(value)) return {};
  const given = structured(value);
  const lines = typeof given === 'string' ? given.split(/\r?\n/).filter((line) => line.trim()) : [];
  const pairs = isRecord(given)
    ? Object.entries(given)
    : lines.map((line) => /^([^:]*):(.*)$/.exec(line)?.slice(1) ?? ['', '']);
  if (!pairs.length || pairs.some(([name]) => !/^[\w-]+$/.test(name.trim()))) {
    throw new InvalidValue(
      'needs its headers as "Name: value" lines',
      '的请求头必须是每行一条的“Name: value”',
    );
  }
  return Object.fromEntries(pairs.map(([name, content]) => [name.trim(), text(content)]));
}

export function remoteBrowser(value: unknown): RemoteBrowser {
  const given = structured(value);
  const fields = isRecord(given) ? given : { endpoint: given };
  url('ws', 'wss', 'http', 'https')(fields.endpoint);
  const endpoint = text(fields.endpoint);
  const guess = /^http|\/devtools\//i.test(endpoint) ? 'cdp' : undefined;
  const protocol = isBlank(fields.protocol) ? guess : text(fields.protocol).toLowerCase();
  if (protocol !== undefined && protocol !== 'cdp' && protocol !== 'playwright')
    throw new InvalidValue(
      'takes the protocol playwright or cdp',
      '的协议只能是 playwright 或 cdp',
    );
  return { endpoint, protocol, headers: headers(fields.headers) };
}
