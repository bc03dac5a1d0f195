/** Whether a request is one that an admin has excepted. In any doubt, it is not. */
import { unescape } from 'node:querystring';
import escapeRegExp from 'escape-string-regexp';
import type { WriteRule } from '../../shared/protocol/settings';
import { matchesPieces } from '../../shared/protocol/wildcard';
import { coversPath } from '../../shared/protocol/write-rules';
import { operationsIn } from './graphql';
import { type Destination, matchingRule } from './origin-policy';
import { type BodyCall, type BodyCalls, mayBeSameField, parametersIn } from './request-body';

/** A server may take such a path for one outside the exception. */
const TWISTED_PATH = /%2f|%5c|%2e|%25|;|\/\//i;
/** A server may split or end a text at these, as in `order.delete,order.read`. */
const SEPARATOR = /[,;&?#|\\\p{Cc}]|\.\.\//u;

interface Condition {
  name: string;
  /** The value's texts around its stars. `%2A` is a star that stands for itself. */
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
  const isPartlyOpen = pieces.length > 1 && pieces.some(Boolean);
  return !(isPartlyOpen && SEPARATOR.test(value)) && matchesPieces(pieces, value);
}

/** Some servers run a document's only operation, whatever name they are given. */
function holdsOtherOperation(condition: Condition, fields: BodyCall['fields']): boolean {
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
  const places = fields.filter(([name]) => mayBeSameField(condition.name, name));
  return (
    places.some(([name]) => name === condition.name) &&
    places.every(([, value]) => matchesValue(condition, value)) &&
    !(call.unparsed && mentions(call.unparsed, condition.name)) &&
    !holdsOtherOperation(condition, fields)
  );
}

function coversAddress(rule: WriteRule, destination: Destination, url?: URL): boolean {
  if (!matchingRule([rule], destination)) return false;
  if (!rule.path) return true;
  if (!url || TWISTED_PATH.test(url.pathname)) return false;
  if (rule.path.includes('*') && SEPARATOR.test(unescape(url.pathname))) return false;
  // Below the front page lies the whole site.
  return rule.path === '/' ? url.pathname === '/' : coversPath(rule, url.pathname);
}

/** Each call of a batch needs an exception, though not the same one. */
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
