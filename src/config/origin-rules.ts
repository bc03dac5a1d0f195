import { isIPv6 } from 'node:net';
import type { OriginRule, WriteList, WriteRule } from '../shared/protocol/settings';
import { coversWholeSite } from '../shared/protocol/write-rules';
import { isUrl } from '../shared/text/url';
import { InvalidValue, words } from './values';

const DEFAULT_PORTS: Record<string, number> = { http: 80, ws: 80, https: 443, wss: 443 };
const ENTRY =
  /^(?:(https?|wss?|\*):\/\/)?(?:[^/@]*@)?(\*\.)?(\[[\da-f:.]+\]|[^/:?#]+)(?::(\d+|\*))?([/?#].*)?$/i;

function hostOf(name: string): string | undefined {
  // The URL parser would read a lone number as an IPv4 address.
  if (/^\d+$/.test(name) || name.includes('\\') || !isUrl(`http://${name}`)) return undefined;
  const host = new URL(`http://${name}`).hostname.replace(/\.$/, '');
  return /^(\[.+\]|[a-z\d_]([a-z\d_-]*)(\.[a-z\d_-]+)*)$/.test(host) ? host : undefined;
}

function readRule(entry: string, use: 'allow' | 'block'): OriginRule | undefined {
  const match = ENTRY.exec(isIPv6(entry) ? `[${entry}]` : entry.normalize('NFKC'));
  if (!match) return undefined;
  const [, scheme, wildcard, name, portText, path] = match;
  const host = name === '*' && !wildcard ? '*' : hostOf(name);
  const isAddress = /^[\d.]+$|^\[/.test(host ?? '');
  // Reject 10.0.0.0/8 and *.10.0.0.1, neither of which would mean what it seems to.
  if (!host || (isAddress && (wildcard || (!scheme && /^\/\d+$/.test(path ?? '')))))
    return undefined;
  // A pasted URL allows only its own port, but blocks the whole host: the stricter reading each
  // time.
  const impliedPort = scheme && use === 'allow' ? DEFAULT_PORTS[scheme.toLowerCase()] : undefined;
  const port = portText === '*' ? undefined : portText ? Number(portText) : impliedPort;
  if (port !== undefined && (port < 1 || port > 65535)) return undefined;
  return { host: `${wildcard ?? ''}${host}`, ...(port === undefined ? {} : { port }) };
}

function ruleFor(entry: string, index: number, use: 'allow' | 'block'): OriginRule {
  const rule = readRule(entry, use);
  if (rule) return rule;
  const shown = `${index + 1} ("${entry.replace(/[^/]*@|\?.*/g, '').slice(0, 60)}")`;
  throw new InvalidValue(
    `has an entry, number ${shown}, that is not a host, host:port or URL`,
    `的第 ${shown} 项不是主机名、主机名:端口或 URL`,
  );
}

export function originRules(use: 'allow' | 'block'): (value: unknown) => OriginRule[] {
  return (value) => {
    const entries = words(value);
    if (entries.length > 1 && entries.some((entry) => entry.normalize('NFKC') === '*')) {
      throw new InvalidValue(
        'has a bare * beside other entries, where it could be a bullet or mean every site; remove it, or give it alone',
        '在其他条目旁有单独的 *，它既可能是项目符号也可能表示所有站点；请删除它，或只保留它',
      );
    }
    return entries.map((entry, index) => ruleFor(entry, index, use));
  };
}

function invalidEntry(index: number, en: string, zh: string): InvalidValue {
  return new InvalidValue(`has an entry, number ${index + 1}, ${en}`, `的第 ${index + 1} 项${zh}`);
}

function writeRule(entry: string, index: number, isException: boolean): WriteRule {
  const rule: WriteRule = ruleFor(entry, index, isException ? 'allow' : 'block');
  const rest = ENTRY.exec(entry.normalize('NFKC'))?.[5] ?? '';
  if (isException && rest.includes('#'))
    throw invalidEntry(
      index,
      'that is an exception with a #. No request carries that part of an address, so it would allow far more. Remove the entry, or give the path of the request itself, which WRITE_BLOCKED or the approval card shows',
      '是含有 # 的例外项。请求不会携带地址的这一部分，因此它放行的范围会大得多。请删除该项，或改写为请求本身的路径（见 WRITE_BLOCKED 或审批卡片）',
    );
  const { pathname, search } = new URL(`http://site${rest}`);
  if (isException && search.split('&').some((pair) => pair.split('=')[0].includes('*')))
    throw invalidEntry(
      index,
      'with a * in a name after its ?. Give the name in full; a * can stand in a path or a value',
      '的 ? 之后的名称中含有 *。请写出完整的名称；* 只能用在路径或值中',
    );
  // A path without `*` already covers everything below it, so drop a trailing `/*`.
  const path = search ? pathname : pathname.replace(/^([^*]*)\/\*+$/, '$1') || '/';
  if (path !== '/' || (search && isException)) rule.path = path;
  if (search && isException) rule.query = search.slice(1);
  return rule;
}

/** Parses sites, each with an optional path prefix, and exceptions that start with `!`. */
export function writeList(value: unknown): WriteList {
  const entries = words(value, true).map((given, index) => {
    const isException = /^[!！]/.test(given);
    return { isException, rule: writeRule(given.replace(/^[!！]/, ''), index, isException) };
  });
  const list: WriteList = { sites: [], exceptions: [] };
  for (const { isException, rule } of entries)
    list[isException ? 'exceptions' : 'sites'].push(rule);
  const tooWide = entries.findIndex(
    ({ isException, rule }) =>
      isException && list.sites.some((site) => coversWholeSite(rule, site)),
  );
  if (tooWide >= 0)
    throw invalidEntry(
      tooWide,
      'that is an exception for all of a listed site or path, which would leave it unguarded. Remove the entry, or add the path or query of the request that only reads, as in !example.com/?action=search',
      '是覆盖了整个已列站点或路径的例外项，会使其完全不受保护。请删除该项，或补上只读请求的路径或查询参数，如 !example.com/?action=search',
    );
  if (list.sites.length) return list;
  throw new InvalidValue(
    'has only exceptions; list the site too, since an exception holds only in its own list',
    '只有例外项；请同时列出站点，例外项只在其所在的列表中生效',
  );
}
