/** Decides which requests are writes, and which of those the admin's lists cover. */
import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import type { WriteList, WriteRule } from '../../shared/protocol/settings';
import { matchesWildcard } from '../../shared/protocol/wildcard';
import { carriesAntiForgeryToken, overridesMethod } from './disguised-writes';
import { isGraphQlRead } from './graphql';
import { type Destination, matchingRule } from './origin-policy';
import { type BodyCalls, NO_BODY, type OutgoingRequest } from './request-body';
import { isExcepted } from './write-exceptions';

const READING_METHODS = ['GET', 'HEAD', 'OPTIONS'];

/** Normalises a path as the most lenient server would. */
function normalizePath(path: string): string {
  const decoded = unescape(path)
    .replace(/;[^/]*/g, '')
    .replace(/[\\/]+/g, '/');
  return posix.normalize(decoded).toLowerCase();
}

function isListed(rule: WriteRule, destination: Destination, url?: URL): boolean {
  if (!matchingRule([rule], destination)) return false;
  if (!rule.path || !url) return true;
  return matchesWildcard(`${normalizePath(rule.path)}*`, `${normalizePath(url.pathname)}/`);
}

/** Without `url` the path is unknown, so a listed site is covered whatever its `path`. */
export function isCovered(
  lists: WriteList[],
  destination: Destination,
  url?: URL,
  calls: BodyCalls = NO_BODY,
): boolean {
  return lists.some(
    ({ sites, exceptions }) =>
      sites.some((rule) => isListed(rule, destination, url)) &&
      !isExcepted(exceptions, destination, url, calls),
  );
}

export function isWrite(request: OutgoingRequest): boolean {
  const { method, url, headers } = request;
  // A CORS preflight has the URL of the real request, which is checked separately.
  if (method === 'OPTIONS' && 'access-control-request-method' in headers) return false;
  if (overridesMethod(method, url, headers)) return true;
  if (READING_METHODS.includes(method)) return carriesAntiForgeryToken(url, headers);
  return !isGraphQlRead(request);
}
