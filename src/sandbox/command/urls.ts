import topLevelDomains from 'tlds';
import { AgentError } from '../../shared/text/errors';
import { inline, text, type Wording } from '../../shared/text/text';
import { isUrl } from '../../shared/text/url';

const LOCAL_HOST =
  /^(localhost|[\w-]+\.localhost|\d+(\.\d+){3}|\[[\da-f:]+\])(:\d+)?([/?#]|$)|^[\w-]+:\d+([/?#]|$)/i;
const FILE_NAME = /^[^/?#]*\.(html?|php|aspx?|jsp|json|xml|txt|pdf)([?#]|$)/i;
const HOST = /^[^\s/?#.][^\s/?#]*\.[^\s/?#.]+([/?#]|$)/;
const SCHEME = /^[a-z][\w+-]*:(?!\d)/i;
const PRIVATE_DOMAINS = ['internal', 'local', 'lan', 'corp', 'test', 'example'];
const ALSO_FILE_TYPES = ['zip', 'mov', 'md', 'py', 'sh', 'do', 'java', 'map', 'ps'];
const MAX_SHOWN_CHARS = 120;

/** A base URL names a folder, whether or not it ends with a slash. */
function asFolder(baseUrl: string): string {
  return baseUrl.replace(/^([^?#]*?)\/*([?#].*)?$/, '$1/');
}

function baseFor(path: string, baseUrl?: string, currentUrl?: string): string | undefined {
  const pageUrl = /^https?:/.test(currentUrl ?? '') ? currentUrl : undefined;
  const staysOnPage = /^[?#]/.test(path);
  if (staysOnPage) return pageUrl ?? baseUrl;
  return baseUrl ? asFolder(baseUrl) : pageUrl;
}

/**
 * With a base URL, `orders.csv` is a path: a host needs `www.`, a port or a known domain ending.
 */
function isHost(address: string, baseUrl: string | undefined): boolean {
  if (!HOST.test(address) || FILE_NAME.test(address) || SCHEME.test(address)) return false;
  const name = address.split(/[/?#]/)[0].toLowerCase();
  if (!baseUrl || /^www\.|:\d+$/.test(name)) return true;
  const ending = name.slice(name.lastIndexOf('.') + 1);
  return (
    PRIVATE_DOMAINS.includes(ending) ||
    (topLevelDomains.includes(ending) && !ALSO_FILE_TYPES.includes(ending))
  );
}

/** Resolves the argument of `open` or `goto` to a URL. A path is never treated as a host name. */
export function resolveUrl(typed: string, baseUrl?: string, currentUrl?: string): string {
  const address = typed.trim();
  if (LOCAL_HOST.test(address)) return `http://${address}`;
  if (isHost(address, baseUrl)) return `https://${address}`;
  if (isUrl(address)) return address;
  if (/^[a-z][\w+.-]*:\/\//i.test(address))
    throw new AgentError(text`"${address}" is not a valid URL. Check its host and port.`);
  const base = baseFor(address, baseUrl, currentUrl);
  if (!base) {
    throw new AgentError(
      text`"${address}" is a path, and there is no page or base URL to resolve it against. Give a whole URL, or run: playwright-cli open --base-url=<url>`,
    );
  }
  return new URL(address, base).href;
}

export function originOf(url: string): string | undefined {
  return /^(https?|wss?):/.test(url) && isUrl(url) ? new URL(url).origin : undefined;
}

/** Drops the query and the fragment, which may be long or private. */
export function withoutQuery(url: string): string {
  return url.replace(/[?#].*/s, '');
}

export function shortUrl(url: string): Wording {
  return inline(withoutQuery(url), { maxChars: MAX_SHOWN_CHARS });
}
