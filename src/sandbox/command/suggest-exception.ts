/** The exception that an admin is told of when a request was stopped. */
import { countBy, isEqual, uniqWith } from 'es-toolkit';
import { type WriteList, type WriteRule, writeRuleText } from '../../shared/protocol/settings';
import { undoesEntry } from '../../shared/protocol/write-rules';
import { operationsIn } from './graphql';
import { destinationOf } from './origin-policy';
import type { BodyCall, BodyCalls } from './request-body';
import { isExcepted } from './write-exceptions';

/** A longer one is not suggested, since one that is cut short would cover more. */
export const MAX_EXCEPTION_CHARS = 300;

/** A site that serves everything from its front page tells its actions apart by the query or the body. */
const FRONT_PAGE = /^\/$|\/(index|default)\.\w+$/i;
/** A list of sites would be split at these, or read them as a wildcard or a quote. */
const LIST_SYNTAX = /[,;*']/;
const CREDENTIAL_NAME = /pass|pwd|secret|token|nonce|[cx]srf|sess|signature|api.?key|密码/i;
/** A time, a random number or a token, which the next request will not repeat. */
const PASSING_VALUE = /\d{9}|^(?=(?:\D*\d){3})[\w+/=.-]{16,}$/;
/** The names under which RPC, GraphQL and form handlers say what to do. */
const OPERATION_NAME =
  /^_*(method|action|act|do|op|operation|cmd|command|func|function|fn|procedure|service|api|task|eventtarget|(doc|document|query)_?id|操作)(_?name)?$/i;
const OPERATION_VALUE = /^[\p{L}\p{N}_.:/$-]{1,100}$/u;

/** The body's fields that say what the request does. It is `unclear` where one address serves many calls, and no field tells this one. */
export type Operation = [name: string, value: string][] | 'unclear';

function operationOfCall({ fields }: BodyCall): Operation {
  const named = fields.filter(([name]) => OPERATION_NAME.test(name));
  const telling = named.flatMap(([name, value = '']): [string, string][] =>
    OPERATION_VALUE.test(value) && value !== 'null' ? [[name, value]] : [],
  );
  if (telling.length) return telling;
  const isRemoteCall = fields.some(
    ([name, value]) =>
      /^(jsonrpc|variables|extensions)$/.test(name) ||
      (name === 'query' && operationsIn(value).length > 0),
  );
  return isRemoteCall ? 'unclear' : [];
}

export function operationOf(calls: BodyCalls): Operation {
  if (calls === 'unreadable') return 'unclear';
  const first = operationOfCall(calls[0]);
  const areAllSame = calls.every((call) => isEqual(operationOfCall(call), first));
  // A copy, since a slice of the body would keep all of it in memory.
  return areAllSame ? structuredClone(first) : 'unclear';
}

/** The parameters of its address and its body that say what the request does, as a query. */
export function lastingQuery(address: string, operation: Operation = []): string {
  const { searchParams } = new URL(address);
  const counts = countBy([...searchParams.keys()], (name) => name);
  const lasting = [...searchParams].filter(
    ([name, value]) =>
      !CREDENTIAL_NAME.test(name) &&
      !PASSING_VALUE.test(name) &&
      !PASSING_VALUE.test(value) &&
      counts[name] === 1,
  );
  const all = uniqWith([...lasting, ...(operation === 'unclear' ? [] : operation)], isEqual);
  return new URLSearchParams(all).toString().replaceAll('*', '%2A');
}

/** The narrowest that lets this request pass. Undefined where any would open the site, or an entry of `lists`. */
export function suggestException(
  address: string,
  lists: WriteList[],
  operation: Operation = [],
): string | undefined {
  const destination = destinationOf(address);
  if (!destination || operation === 'unclear') return undefined;
  const url = new URL(address);
  const rule: WriteRule = {
    host: url.hostname,
    port: url.port ? destination.port : undefined,
    path: url.pathname,
    query: lastingQuery(address, operation),
  };
  const exception = `!${writeRuleText(rule)}`;
  const opensSite =
    (!rule.query && FRONT_PAGE.test(url.pathname)) ||
    lists.some(({ sites }) => sites.some((site) => undoesEntry(rule, site)));
  const works =
    isExcepted([rule], destination, url, [{ fields: operation }]) &&
    !LIST_SYNTAX.test(url.pathname) &&
    exception.length <= MAX_EXCEPTION_CHARS;
  return works && !opensSite ? exception : undefined;
}
