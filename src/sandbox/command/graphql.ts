/** Works out which operation a GraphQL request runs, and whether it is read-only. */
import { attempt } from 'es-toolkit';
import type { OperationDefinitionNode } from 'graphql/language/ast';
import { parse } from 'graphql/language/parser';
import {
  hasMembers,
  mayBeSameField,
  type OutgoingRequest,
  parametersIn,
  parseJson,
  textOf,
} from './request-body';

const CALL_KEYS = ['query', 'variables', 'operationName', 'extensions'];
const MAX_TOKENS = 50_000;

/** Empty unless `source` is a valid document that contains only operations and fragments. */
export function operationsIn(source: unknown): OperationDefinitionNode[] {
  if (typeof source !== 'string') return [];
  const [, document] = attempt(() => parse(source, { noLocation: true, maxTokens: MAX_TOKENS }));
  const others = document?.definitions.filter(({ kind }) => kind !== 'FragmentDefinition') ?? [];
  return others.every((each) => 'selectionSet' in each)
    ? (others as OperationDefinitionNode[])
    : [];
}

function areQueries(operations: OperationDefinitionNode[]): boolean {
  return operations.length > 0 && operations.every(({ operation }) => operation === 'query');
}

function valuesInAddress(url: string, name: string): (string | undefined)[] {
  return parametersIn(new URL(url).search)
    .filter(([other]) => mayBeSameField(name, other))
    .map(([, value]) => value);
}

function isReadingCall(call: unknown, url: string): boolean {
  if (!hasMembers(call) || !Object.keys(call).every((key) => CALL_KEYS.includes(key))) return false;
  const { query, operationName } = call as Record<string, unknown>;
  const operations = operationsIn(query);
  if (areQueries(operations)) return true;
  if (typeof operationName !== 'string') return false;
  if (valuesInAddress(url, 'operationName').some((name) => name !== operationName)) return false;
  return areQueries(operations.filter(({ name }) => name?.value === operationName));
}

export function isGraphQlRead(request: OutgoingRequest): boolean {
  const { method, url, headers } = request;
  // Some servers prefer a `query` in the URL to the one in the body.
  if (method !== 'POST' || valuesInAddress(url, 'query').length) return false;
  const type = headers['content-type'] ?? '';
  if (/^application\/graphql\s*(;|$)/i.test(type)) return areQueries(operationsIn(textOf(request)));
  if (!/^application\/json/i.test(type)) return false;
  const batch = [parseJson(textOf(request) ?? '')].flat();
  return batch.length > 0 && batch.every((call) => isReadingCall(call, url));
}
