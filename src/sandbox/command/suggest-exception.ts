/** Builds the exception to suggest to an admin when a request was stopped. */
import { countBy, isEqual, uniqWith } from 'es-toolkit';
import { type WriteList, type WriteRule, writeRuleText } from '../../shared/protocol/settings';
import { coversWholeSite } from '../../shared/protocol/write-rules';
import { operationsIn } from './graphql';
import { destinationOf } from './origin-policy';
import type { BodyCall, BodyCalls } from './request-body';
import { isExcepted } from './write-exceptions';

/** A longer exception is not suggested, and truncating it would make it match more. */
export const MAX_EXCEPTION_CHARS = 300;

/** A site may route all actions through its front page, so excepting that alone is too broad. */
const FRONT_PAGE = /^\/$|\/(index|default)\.\w+$/i;
/** In a list of sites, these characters are separators, wildcards or quotes. */
const LIST_SYNTAX = /[,;*']/;
const CREDENTIAL_NAME = /pass|pwd|secret|token|nonce|[cx]srf|sess|signature|api.?key|密码/i;
/** A timestamp, random number or token, which will differ in the next request. */
const VOLATILE_VALUE = /\d{9}|^(?=(?:\D*\d){3})[\w+/=.-]{16,}$/;
/** Field names that select the operation in RPC, GraphQL and form handlers. */
const OPERATION_NAME =
  /^_*(method|action|act|do|op|operation|cmd|command|func|function|fn|procedure|service|api|task|eventtarget|(doc|document|query)_?id|操作)(_?name)?$/i;
const OPERATION_VALUE = /^[\p{L}\p{N}_.:/$-]{1,100}$/u;

/**
 * The body fields that identify what a request does. `unclear` if the endpoint serves many
 * operations and no field identifies this one.
 */
export type Operation = [name: string, value: string][] | 'unclear';

export function isOperationName(name: string): boolean {
  return OPERATION_NAME.test(name);
}

function operationOfCall({ fields }: BodyCall): Operation {
  const named = fields.filter(([name]) => isOperationName(name));
  const identifying = named.flatMap(([name, value = '']): [string, string][] =>
    OPERATION_VALUE.test(value) && value !== 'null' ? [[name, value]] : [],
  );
  if (identifying.length) return identifying;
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
  // Copy the strings, since a slice would keep the whole body in memory.
  return areAllSame ? structuredClone(first) : 'unclear';
}

/** A query string of the stable URL parameters and the body fields that identify the request. */
export function stableQueryOf(address: string, operation: Operation = []): string {
  const { searchParams } = new URL(address);
  const counts = countBy([...searchParams.keys()], (name) => name);
  const stable = [...searchParams].filter(
    ([name, value]) =>
      !CREDENTIAL_NAME.test(name) &&
      !VOLATILE_VALUE.test(name) &&
      !VOLATILE_VALUE.test(value) &&
      counts[name] === 1,
  );
  const all = uniqWith([...stable, ...(operation === 'unclear' ? [] : operation)], isEqual);
  return new URLSearchParams(all).toString().replaceAll('*', '%2A');
}

/**
 * The narrowest exception that allows this request. Undefined if that would unguard the whole site
 * or a whole entry of `lists`.
 */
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
    query: stableQueryOf(address, operation),
  };
  const exception = `!${writeRuleText(rule)}`;
  const opensSite =
    (!rule.query && FRONT_PAGE.test(url.pathname)) ||
    lists.some(({ sites }) => sites.some((site) => coversWholeSite(rule, site)));
  const works =
    isExcepted([rule], destination, url, [{ fields: operation }]) &&
    !LIST_SYNTAX.test(url.pathname) &&
    exception.length <= MAX_EXCEPTION_CHARS;
  return works && !opensSite ? exception : undefined;
}
