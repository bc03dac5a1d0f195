/** Checks that a replayed step did what its example did. No I/O. */
import { inline, quoted, text, type Wording } from '../../../../shared/text/text';
import { ERROR_WORDS } from '../../../in-page/protocol/key-words';
import { type Effect, type EffectWrite, MAX_EFFECT_FIELDS } from '../../../session/steps';
import { carrierOf } from '../match-values';
import { isLikeAddress, isLikeMessage, routeOf, type ValuePair } from './patterns';
import { isAnsweredWell, isSaving, operationNameOf, requiredWritesOf } from './saving-writes';

/** A shorter value may be in a request by chance. */
const MIN_TRACED_CHARS = 2;

/** Whether two writes have the same method and operation, and URLs that differ only in ids and parameters. */
export function isLikeWrite(
  example: EffectWrite,
  actual: EffectWrite,
  values: ValuePair[],
): boolean {
  return (
    example.method === actual.method &&
    isLikeAddress(example.url, actual.url, values) &&
    isLikeMessage(operationNameOf(example), operationNameOf(actual), values)
  );
}

function saves(example: Effect): boolean {
  return requiredWritesOf(example).length > 0;
}

function describe(write: EffectWrite): Wording {
  return inline(`${write.method} ${routeOf(write.url)} ${operationNameOf(write)}`.trim());
}

function writeMismatch(example: Effect, actual: Effect, values: ValuePair[]): Wording | undefined {
  const failedBefore = example.writes.filter(({ status = 0 }) => status >= 400);
  const unproved = actual.writes.find(
    (write) =>
      isSaving(write) &&
      !isAnsweredWell(write) &&
      !failedBefore.some((each) => isLikeWrite(each, write, values)),
  );
  if (unproved)
    return unproved.status === undefined
      ? text`${describe(unproved)} got no answer.`
      : text`${describe(unproved)} was answered with ${unproved.status}.`;
  const accepted = actual.writes.filter(isAnsweredWell);
  const missing = requiredWritesOf(example).find(
    (write) => !accepted.some((each) => isLikeWrite(write, each, values)),
  );
  return missing && text`The example sent ${describe(missing)}, and this step did not.`;
}

function valueMismatch(example: Effect, actual: Effect, values: ValuePair[]): Wording | undefined {
  if (actual.writes.some(({ fields }) => fields.length >= MAX_EFFECT_FIELDS)) return undefined;
  const sentBefore = requiredWritesOf(example).flatMap(({ fields }) => fields);
  const sent = actual.writes.filter(isSaving).flatMap(({ fields }) => fields);
  const missing = values.find(
    ([before, value]) =>
      before.length >= MIN_TRACED_CHARS &&
      value.trim() !== '' &&
      sentBefore.some(([, each]) => each === before) &&
      !carrierOf({ value, after: [] }, sent),
  );
  return missing && text`${quoted(missing[1])} is not in what was sent.`;
}

function messageMismatch(
  example: Effect,
  actual: Effect,
  values: ValuePair[],
  names: ValuePair[],
): Wording | undefined {
  const isLike = (line: string, other: string): boolean =>
    isLikeMessage(line, other, values) || isLikeMessage(line, other, [...names, ...values]);
  const expected = example.message?.split('\n') ?? [];
  const found = actual.message?.split('\n') ?? [];
  const missing = expected.find((line) => !found.some((each) => isLike(line, each)));
  if (missing !== undefined)
    return found.length
      ? text`The page said ${quoted(found.join(' '))} instead of ${quoted(missing)}.`
      : text`The page did not say ${quoted(missing)}.`;
  // Many servers refuse with status 200, and only the page's message shows it.
  const unexpected = found.find(
    (line) =>
      (saves(example) || ERROR_WORDS.test(line)) && !expected.some((each) => isLike(each, line)),
  );
  return unexpected === undefined
    ? undefined
    : text`The page said ${quoted(unexpected)}, which it did not say in the example.`;
}

function addressMismatch(
  example: Effect,
  actual: Effect,
  values: ValuePair[],
): Wording | undefined {
  if (!example.url)
    return actual.url && saves(example)
      ? text`The page went to ${inline(routeOf(actual.url))}, but stayed in the example.`
      : undefined;
  const expected = inline(routeOf(example.url));
  if (!actual.url) return text`The page did not go to an address like ${expected}.`;
  return isLikeAddress(example.url, actual.url, values)
    ? undefined
    : text`The page is at ${inline(routeOf(actual.url))} instead of an address like ${expected}.`;
}

/**
 * Undefined if the actual step did what the example did. Otherwise, the first difference.
 * `names` are those of the two runs' records, which may differ in a message.
 */
export function effectMismatch(
  example: Effect,
  actual: Effect,
  values: ValuePair[],
  names: ValuePair[] = [],
): Wording | undefined {
  return (
    writeMismatch(example, actual, values) ??
    messageMismatch(example, actual, values, names) ??
    addressMismatch(example, actual, values) ??
    valueMismatch(example, actual, values)
  );
}
