import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { parse } from 'graphql/language/parser';
import { parse as parseJson } from 'lossless-json';
import type { WriteList, WriteRule } from '../../shared/protocol/settings';
import { coversPath } from '../../shared/protocol/write-rules';
import { carriesAntiForgeryToken, overridesMethod } from './disguised-writes';
import { type Destination, matchingRule } from './origin-policy';

const READING_METHODS = ['GET', 'HEAD', 'OPTIONS'];
const GRAPHQL_KEYS = ['query', 'variables', 'operationName', 'extensions'];
const MAX_GRAPHQL_TOKENS = 50_000;
/** A server may take such a path for one outside the exception. */
const TWISTED_PATH = /%2f|%5c|%2e|%25|;|\/\//i;

export interface Outgoing {
  method: string;
  url: string;
  /** By their names in lower case. */
  headers: Record<string, string>;
  /** Undefined where the browser does not show all of it. */
  body?: Buffer;
}

/** The path as the most forgiving server would read it. */
function looseForm(path: string): string {
  const decoded = unescape(path)
    .replace(/;[^/]*/g, '')
    .replace(/[\\/]+/g, '/');
  return posix.normalize(decoded).toLowerCase();
}

function isListed(rule: WriteRule, destination: Destination, url?: URL): boolean {
  if (!matchingRule([rule], destination)) return false;
  return !rule.path || !url || `${looseForm(url.pathname)}/`.startsWith(looseForm(rule.path));
}

export function isExcepted(rule: WriteRule, destination: Destination, url?: URL): boolean {
  if (!matchingRule([rule], destination)) return false;
  if (!rule.path) return true;
  if (!url || TWISTED_PATH.test(url.pathname)) return false;
  const hasQuery = [...new URLSearchParams(rule.query)].every(
    ([name, value]) =>
      url.searchParams.has(name) && url.searchParams.getAll(name).join('&') === value,
  );
  // Below the front page lies the whole site.
  const hasPath = rule.path === '/' ? url.pathname === '/' : coversPath(rule, url.pathname);
  return hasQuery && hasPath;
}

/** Without `url`, the path is not known, and may be any. */
export function isCovered(lists: WriteList[], destination: Destination, url?: URL): boolean {
  return lists.some(
    ({ sites, exceptions }) =>
      sites.some((rule) => isListed(rule, destination, url)) &&
      !exceptions.some((rule) => isExcepted(rule, destination, url)),
  );
}

function holdsOnlyQueries(source: unknown): boolean {
  if (typeof source !== 'string') return false;
  const { definitions } = parse(source, { noLocation: true, maxTokens: MAX_GRAPHQL_TOKENS });
  const operations = definitions.filter(({ kind }) => kind !== 'FragmentDefinition');
  return (
    operations.length > 0 &&
    operations.every((each) => 'operation' in each && each.operation === 'query')
  );
}

function isGraphQlRead({ method, url, headers, body }: Outgoing): boolean {
  // Some servers prefer the address's query to the body's.
  if (method !== 'POST' || !body || new URL(url).searchParams.has('query')) return false;
  const type = headers['content-type'] ?? '';
  try {
    if (/^application\/graphql\s*(;|$)/i.test(type)) return holdsOnlyQueries(body.toString());
    const batch = [parseJson(body.toString())].flat() as Record<string, unknown>[];
    const isRead = (call: Record<string, unknown>): boolean =>
      Object.keys(call).every((key) => GRAPHQL_KEYS.includes(key)) && holdsOnlyQueries(call.query);
    return /^application\/json/i.test(type) && batch.length > 0 && batch.every(isRead);
  } catch {
    return false;
  }
}

export function isWrite(request: Outgoing): boolean {
  const { method, url, headers } = request;
  // A preflight has the address of the request that it asks about, which is judged by itself.
  if (method === 'OPTIONS' && 'access-control-request-method' in headers) return false;
  if (overridesMethod(method, url, headers)) return true;
  if (READING_METHODS.includes(method)) return carriesAntiForgeryToken(url, headers);
  return !isGraphQlRead(request);
}
