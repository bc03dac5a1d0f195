/** Which requests a yes to a job covers for one row: those like the example's, with that row's values. No I/O. */
import { groupBy, zip } from 'es-toolkit';
import { likenessOf } from '../actions/fields/values/same-value';
import { isToken } from '../actions/sent/folding';
import { carrierOf } from '../actions/sent/match-values';
import { isLikeWrite } from '../actions/sent/effects/effect-mismatch';
import { routeOf, segmentsOf, type ValuePair } from '../actions/sent/effects/patterns';
import { type BodyField, withJsonOpened } from '../browser/network/body-fields';
import { isOperationName } from '../command/suggest-exception';
import { PASSWORD_MASK } from '../in-page/protocol/reading';
import type { Argument, Job, Values } from '../session/jobs';
import type { EffectWrite } from '../session/steps';
import { entriesOf } from './describe';
import { isShort } from './parameters';
import { digitsOf } from './rows';
import { argumentsOf, filled, slotsOf } from './template';
import { isTicked, isUnticked } from './ticks';

/** An id, a count, a time, a blank or a masked secret, which the page makes anew for each row. */
const MADE_BY_PAGE = /\d|^(|null|\[\]|\{\})$|<secret>|…$/;
/** Money is often sent in cents, and a percentage as a fraction. */
const SCALES = [1, 100, 0.01];

export interface ExpectedField {
  name: string;
  example: string;
  /** The entered values that it carried. `isCertain` is false where that may be chance. */
  carries: { entered: Argument; isCertain: boolean }[];
  /** Unless it carries an entered value, it must be as in the example. */
  isFixed: boolean;
}

export interface ExpectedWrite {
  example: EffectWrite;
  fields: ExpectedField[];
  /** Entered values that are spread over several fields, as a date may be. */
  spread: Argument[];
}

/** The segments of the path count as fields, whose names are their positions. */
function fieldsOf({ url, fields }: EffectWrite): BodyField[] {
  const segments = segmentsOf(routeOf(url)).map((each, index): BodyField => [`/${index}`, each]);
  return [...segments, ...withJsonOpened(fields, () => false)];
}

export function isPathSegment(name: string): boolean {
  return /^\/\d+$/.test(name);
}

function numberIn(value: string): number {
  return Number(digitsOf(value)?.join('.'));
}

function scaleBetween(entered: string, sent: string): number | undefined {
  return SCALES.find((scale) => Math.abs(numberIn(entered) * scale - numberIn(sent)) < 1e-9);
}

function isSameText(entered: string, sent: string): boolean {
  return likenessOf(entered, sent.replaceAll('\r\n', '\n')) !== 'changed';
}

function isCarriedBy(fields: BodyField[], value: string): boolean {
  return carrierOf({ value, after: [] }, fields) !== undefined;
}

/** The record of the example keeps only the start of a long value. */
function isWholeValue(entered: string, sent: string): boolean {
  const isCut = sent.length > 100 && sent.endsWith('…');
  const start = sent.slice(0, -1).replaceAll('\r\n', '\n');
  return isCut ? entered.startsWith(start) : isSameText(entered, sent);
}

/** What the steps type or choose, and each parameter that names a record. */
function enteredValuesOf({ steps }: Job): Argument[] {
  const naming = steps
    .flatMap(argumentsOf)
    .filter(({ role }) => role !== 'value')
    .flatMap(slotsOf)
    .map(({ parameter }): Argument => ({
      role: 'value',
      parts: [{ parameter, escaping: 'none' }],
    }));
  return [...steps.flatMap(entriesOf).map(({ value }) => value), ...naming];
}

/** After a choice, the page may fill in any field from the chosen record. */
function choosesRecords({ steps, example }: Job): boolean {
  const sent = steps.flatMap(({ effect }) => effect.writes).flatMap(fieldsOf);
  const choices = steps.flatMap((step) =>
    argumentsOf(step).filter(({ role }) => role !== 'value' || step.verb === 'select'),
  );
  return (
    choices.some((argument) => slotsOf(argument).length > 0) ||
    example.some(([, value]) => !isCarriedBy(sent, value))
  );
}

export function expectedWritesOf(job: Job, writes: EffectWrite[]): ExpectedWrite[] {
  const example: Values = new Map(job.example);
  const entered = enteredValuesOf(job).filter((each) => filled(each, example));
  const isFilledInByPage = choosesRecords(job);
  return writes.map((write) => {
    const all = fieldsOf(write);
    const fields = all.map((field): ExpectedField => {
      const [name, sent] = field;
      const carries = entered.flatMap((each) => {
        const value = filled(each, example);
        const isWhole = isWholeValue(value, sent) || scaleBetween(value, sent) !== undefined;
        if (!isWhole && !isCarriedBy([field], value)) return [];
        return { entered: each, isCertain: isWhole && !isShort(value) };
      });
      const namesOperation = isOperationName(name) || /^(\[\d+\]\.)?query$/.test(name);
      const mayVary =
        isFilledInByPage ||
        MADE_BY_PAGE.test(sent) ||
        sent === PASSWORD_MASK ||
        isToken(field, true);
      const isFixed = !isPathSegment(name) && (namesOperation ? !sent.endsWith('…') : !mayVary);
      return { name, example: sent, carries, isFixed };
    });
    const isInOneField = (each: Argument): boolean =>
      fields.some(({ carries }) => carries.some((carried) => carried.entered === each));
    const spread = entered.filter(
      (each) => !isInOneField(each) && isCarriedBy(all, filled(each, example)),
    );
    return { example: write, fields, spread };
  });
}

/** A value must be sent in the way that the example's was: 40 is not 4000, unless 250 was 25000. */
function carriesAlike([before, value]: ValuePair, field: ExpectedField, sent: string): boolean {
  const scale = scaleBetween(before, field.example);
  if (scale !== undefined && scale !== 1)
    return scaleBetween(value, sent) === scale || (sent === '0' && numberIn(value) === 0);
  if (isWholeValue(before, field.example))
    return isSameText(value, sent) || scaleBetween(value, sent) === 1;
  return isCarriedBy([[field.name, sent]], value);
}

/** Pairs the fields by name. Undefined if the request has one more, or lacks one that the row fills. */
function pairedFields(
  expected: ExpectedField[],
  actual: BodyField[],
  mayBeAbsent: (field: ExpectedField) => boolean,
): [ExpectedField, string][] | undefined {
  // A prefix keeps a name such as `constructor` from meeting the object's own members.
  const wanted = groupBy(expected, ({ name }): string => ` ${name}`);
  const found = groupBy(actual, ([name]): string => ` ${name}`);
  const pairs: [ExpectedField, string][] = [];
  for (const name of new Set([...Object.keys(wanted), ...Object.keys(found)])) {
    for (const [field, sent] of zip(wanted[name] ?? [], found[name] ?? [])) {
      if (!field || (!sent && !mayBeAbsent(field))) return undefined;
      if (sent) pairs.push([field, sent[1]]);
    }
  }
  return pairs;
}

export function isExpected(
  expected: ExpectedWrite,
  actual: EffectWrite,
  { example, row }: { example: Values; row: Values },
): boolean {
  const pairOf = (entered: Argument): ValuePair => [filled(entered, example), filled(entered, row)];
  const isEmpty = (entered: Argument): boolean => !filled(entered, row);
  const parameterPairs = [...example].map(([name, value]): ValuePair => [
    value,
    row.get(name) ?? '',
  ]);
  if (!isLikeWrite(expected.example, actual, parameterPairs)) return false;
  const sentFields = fieldsOf(actual);
  // A form leaves out the field of each box that is not ticked.
  let unticked = parameterPairs.filter(isUnticked).length;
  const leftOut: Argument[] = [];
  const pairs = pairedFields(expected.fields, sentFields, (field) => {
    if (field.carries.some(({ entered }) => isEmpty(entered))) return true;
    const boxes = field.carries.map(({ entered }) => entered);
    const mayBeBox = boxes.length
      ? boxes.some((entered) => isUnticked(pairOf(entered)))
      : !field.isFixed && isTicked(field.example);
    if (!mayBeBox || !unticked) return false;
    unticked -= 1;
    leftOut.push(...boxes);
    return true;
  });
  if (!pairs) return false;

  const found = new Set(leftOut);
  for (const [field, sent] of pairs) {
    const kept = field.carries.filter(
      ({ entered }) => isEmpty(entered) || carriesAlike(pairOf(entered), field, sent),
    );
    if (field.carries.some((each) => each.isCertain && !kept.includes(each))) return false;
    if (!kept.length && field.isFixed && sent !== field.example) return false;
    for (const { entered } of kept) found.add(entered);
  }
  const inOneField = expected.fields.flatMap(({ carries }) =>
    carries.map(({ entered }) => entered),
  );
  return (
    inOneField.every((entered) => isEmpty(entered) || found.has(entered)) &&
    expected.spread.every(
      (entered) => isEmpty(entered) || isCarriedBy(sentFields, filled(entered, row)),
    )
  );
}
