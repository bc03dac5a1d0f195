/** Matches a request against the admin's write exceptions. An ambiguous request never matches. */
import { unescape } from 'node:querystring';
import escapeRegExp from 'escape-string-regexp';
import type { WriteRule } from '../../shared/protocol/settings';
import { matchesPieces } from '../../shared/protocol/wildcard';
import { coversPath } from '../../shared/protocol/write-rules';
import { operationsIn } from './graphql';
import { type Destination, matchingRule } from './origin-policy';
import { type BodyCall, type BodyCalls, mayBeSameField, parametersIn } from './request-body';

/** A server may resolve such a path to one outside the exception. */
const AMBIGUOUS_PATH = /%2f|%5c|%2e|%25|;|\/\//i;
/** A server may split or end a value at these characters, as in `order.delete,order.read`. */
const SEPARATOR = /[,;&?#|\\\p{Cc}]|\.\.\//u;

interface Condition {
  name: string;
  /** The value split at each `*`. A literal star is written `%2A`. */
  pieces: string[];
}

function conditionsOf({ query = '' }: WriteRule): Condition[] {
  const decode = (encoded: string): string => unescape(encoded.replaceAll('+', ' '));
  return query
    .split('&')
    .filter(Boolean)
    .map((pair) => {
      const [name, ...rest] = pair.split('=');
      return { name: decode(name), pieces: rest.join('=').split('*').map(decode) };
    });
}

function matchesValue({ pieces }: Condition, value: string | undefined): boolean {
  if (value === undefined) return false;
  const isPartialWildcard = pieces.length > 1 && pieces.some(Boolean);
  return !(isPartialWildcard && SEPARATOR.test(value)) && matchesPieces(pieces, value);
}

/** Some servers run a document's only operation even if `operationName` names a different one. */
function containsOtherOperation(condition: Condition, fields: BodyCall['fields']): boolean {
  if (condition.name !== 'operationName') return false;
  const named = fields.find(([name]) => name === 'operationName')?.[1];
  return fields
    .filter(([name, source]) => mayBeSameField('query', name) && source !== '' && source !== 'null')
    .some(([, source]) => !operationsIn(source).some(({ name }) => name?.value === named));
}

function mentions(text: string, name: string): boolean {
  return new RegExp(`(?<![a-z\\d])${escapeRegExp(name)}(?![a-z\\d])`, 'i').test(unescape(text));
}

function meets(condition: Condition, url: URL, call: BodyCall): boolean {
  const fields = [...parametersIn(url.search), ...call.fields];
  const sameFields = fields.filter(([name]) => mayBeSameField(condition.name, name));
  return (
    sameFields.some(([name]) => name === condition.name) &&
    sameFields.every(([, value]) => matchesValue(condition, value)) &&
    !(call.unparsed && mentions(call.unparsed, condition.name)) &&
    !containsOtherOperation(condition, fields)
  );
}

function coversAddress(rule: WriteRule, destination: Destination, url?: URL): boolean {
  if (!matchingRule([rule], destination)) return false;
  if (!rule.path) return true;
  if (!url || AMBIGUOUS_PATH.test(url.pathname)) return false;
  if (rule.path.includes('*') && SEPARATOR.test(unescape(url.pathname))) return false;
  // `/` matches only the front page, since as a prefix it would match the whole site.
  return rule.path === '/' ? url.pathname === '/' : coversPath(rule, url.pathname);
}

/** Every call in a batch must match an exception, though not necessarily the same one. */
export function isExcepted(
  exceptions: WriteRule[],
  destination: Destination,
  url: URL | undefined,
  calls: BodyCalls,
): boolean {
  const candidates = exceptions
    .filter((rule) => coversAddress(rule, destination, url))
    .map(conditionsOf);
  if (candidates.some((conditions) => !conditions.length)) return true;
  if (!url || calls === 'unreadable') return false;
  return calls.every((call) =>
    candidates.some((conditions) => conditions.every((each) => meets(each, url, call))),
  );
}
