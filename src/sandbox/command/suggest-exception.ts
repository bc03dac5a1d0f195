/** The exception that an admin is told of when a request was stopped. */
import { countBy } from 'es-toolkit';
import { type WriteList, type WriteRule, writeRuleText } from '../../shared/protocol/settings';
import { undoesEntry } from '../../shared/protocol/write-rules';
import { destinationOf } from './origin-policy';
import { isExcepted } from './write-policy';

/** A longer one is not suggested, since one that is cut short would cover more. */
export const MAX_EXCEPTION_CHARS = 300;

/** A site that serves everything from its front page tells its actions apart by the query or the body. */
const FRONT_PAGE = /^\/$|\/(index|default)\.\w+$/i;
/** A list of sites would be split at these, or read them as a wildcard or a quote. */
const LIST_SYNTAX = /[,;*']/;
const CREDENTIAL_NAME = /pass|pwd|secret|token|nonce|[cx]srf|sess|signature|api.?key|密码/i;
/** A time, a random number or a token, which the next request will not repeat. */
const PASSING_VALUE = /\d{9}|^(?=(?:\D*\d){3})[\w+/=.-]{16,}$/;

/** The parameters that say what the request does. */
function lastingQuery({ searchParams }: URL): string {
  const counts = countBy([...searchParams.keys()], (name) => name);
  const lasting = [...searchParams].filter(
    ([name, value]) =>
      !CREDENTIAL_NAME.test(name) &&
      !PASSING_VALUE.test(name) &&
      !PASSING_VALUE.test(value) &&
      counts[name] === 1,
  );
  return new URLSearchParams(lasting).toString().replaceAll('*', '%2A');
}

/** The narrowest that lets this address pass. Undefined where any would open the site, or an entry of `lists`. */
export function suggestException(address: string, lists: WriteList[]): string | undefined {
  const destination = destinationOf(address);
  if (!destination) return undefined;
  const url = new URL(address);
  const rule: WriteRule = {
    host: url.hostname,
    port: url.port ? destination.port : undefined,
    path: url.pathname,
    query: lastingQuery(url),
  };
  const exception = `!${writeRuleText(rule)}`;
  const opensSite =
    (!rule.query && FRONT_PAGE.test(url.pathname)) ||
    lists.some(({ sites }) => sites.some((site) => undoesEntry(rule, site)));
  const works =
    isExcepted(rule, destination, url) &&
    !LIST_SYNTAX.test(url.pathname) &&
    exception.length <= MAX_EXCEPTION_CHARS;
  return works && !opensSite ? exception : undefined;
}
