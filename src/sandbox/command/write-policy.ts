/** Which requests are writes, and which of those an admin's lists cover. */
import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import type { WriteList, WriteRule } from '../../shared/protocol/settings';
import { matchesWildcard } from '../../shared/protocol/wildcard';
import { carriesAntiForgeryToken, overridesMethod } from './disguised-writes';
import { isGraphQlRead } from './graphql';
import { type Destination, matchingRule } from './origin-policy';
import { type BodyCalls, NO_BODY, type Outgoing } from './request-body';
import { isExcepted } from './write-exceptions';

const READING_METHODS = ['GET', 'HEAD', 'OPTIONS'];

/** The path as the most forgiving server would read it. */
function looseForm(path: string): string {
  const decoded = unescape(path)
    .replace(/;[^/]*/g, '')
    .replace(/[\\/]+/g, '/');
  return posix.normalize(decoded).toLowerCase();
}

function isListed(rule: WriteRule, destination: Destination, url?: URL): boolean {
  if (!matchingRule([rule], destination)) return false;
  if (!rule.path || !url) return true;
  return matchesWildcard(`${looseForm(rule.path)}*`, `${looseForm(url.pathname)}/`);
}

/** Without `url`, the path is not known, and may be any. */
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

export function isWrite(request: Outgoing): boolean {
  const { method, url, headers } = request;
  // A preflight has the address of the request that it asks about, which is judged by itself.
  if (method === 'OPTIONS' && 'access-control-request-method' in headers) return false;
  if (overridesMethod(method, url, headers)) return true;
  if (READING_METHODS.includes(method)) return carriesAntiForgeryToken(url, headers);
  return !isGraphQlRead(request);
}
