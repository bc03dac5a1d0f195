import { AgentError } from '../../contract/errors';

const LOCAL_HOST =
  /^(localhost|[\w-]+\.localhost|\d+(\.\d+){3}|\[[\da-f:]+\])(:\d+)?([/?#]|$)|^[\w-]+:\d+([/?#]|$)/i;
const FILE_NAME = /^[^/?#]*\.(html?|php|aspx?|jsp|json|xml|txt|pdf)([?#]|$)/i;
const HOST = /^[^\s/?#.][^\s/?#]*\.[^\s/?#.]+([/?#]|$)/;

/** Reads what an agent typed after `open` or `goto`. A path is never taken for a host name. */
export function resolveUrl(
  typed: string,
  baseUrl: string | undefined,
  currentUrl: string | undefined,
): string {
  const text = typed.trim();
  if (LOCAL_HOST.test(text)) return `http://${text}`;
  if (HOST.test(text) && !FILE_NAME.test(text) && !/^[a-z][\w+-]*:(?!\d)/i.test(text))
    return `https://${text}`;
  if (URL.canParse(text)) return text;
  if (/^[a-z][\w+.-]*:\/\//i.test(text))
    throw new AgentError(`"${text}" is not a valid URL. Check its host and port.`);
  const page = /^https?:/.test(currentUrl ?? '') ? currentUrl : undefined;
  const base = /^[?#]/.test(text)
    ? (page ?? baseUrl)
    : baseUrl
      ? baseUrl.replace(/^([^?#]*?)\/*([?#].*)?$/, '$1/')
      : page;
  if (!base)
    throw new AgentError(
      `"${text}" is a path, and there is no page or base URL to resolve it against. Give a whole URL, or run: playwright-cli open --base-url=<url>`,
    );
  return new URL(text, base).href;
}

export function originOf(url: string): string | undefined {
  return /^(https?|wss?):/.test(url) && URL.canParse(url) ? new URL(url).origin : undefined;
}

/** Without its query, which may be long or private. */
export function shortUrl(url: string): string {
  return url.replace(/[?#].*/s, '').slice(0, 120);
}
