/**
 * Links a changed field on the page to the request fields that certainly carry its value. Such a link
 * is a tie. match-values.ts asks whether a value is certainly missing, so it is more lenient. No I/O.
 */
import { countBy, uniq } from 'es-toolkit';
import type { BodyField } from '../../browser/network/body-fields';
import type { FieldChange } from '../../browser/network/changed-fields';
import { momentsIn } from '../fields/values/moments';
import { likenessOf } from '../fields/values/same-value';

const MAX_COMPARED_CHARS = 200;
/** A shorter text may be inside another by chance. */
const MIN_CONTAINED_CHARS = 12;
/** Values that a request may contain by chance: small numbers, switches and single letters. */
const COMMONPLACE = /^([-+]?\d{0,4}([.,]0*)?|\d[.,]\d|true|false|null|on|off|yes|no|.)$/iu;
const ID_PATTERN = /^(\d+|[\da-f-]{24,36})$/i;
/** However such a date was entered, the field has been read back as that date. */
const ISO_DATE = /^\d{4}-\d\d-\d\d$/;
const TICKED = /^(true|1|on|yes|y)$/i;
const UNTICKED = /^(false|0|off|no|n)$/i;

export type TiedChange = Pick<
  FieldChange,
  'label' | 'name' | 'value' | 'after' | 'isTyped' | 'isSecret' | 'isToggle' | 'formValues'
>;

export interface Tie {
  /**
   * - `sent`: these fields carry the value
   * - `differs`: the only field with its name has another value
   * - `unproved`: the only field with its name has a value that may stand for it, such as an id
   */
  state: 'sent' | 'differs' | 'unproved';
  fields: BodyField[];
}

function simplified(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')
    .replace(/(?<=.)ids?$/, '');
}

function nameOf({ formValues, name }: TiedChange): string | undefined {
  return formValues?.name || name;
}

/** The request fields that have the input's `name`, at any depth. */
function withOwnName(change: TiedChange, fields: BodyField[]): BodyField[] {
  const name = nameOf(change);
  if (!name) return [];
  const exact = fields.filter(([path]) => path === name || path === `?${name}`);
  return exact.length ? exact : fields.filter(([path]) => path.endsWith(`.${name}`));
}

/** The request fields with a similar name, such as `lines[0].unit_price.amount` for "Unit price". */
function withSimilarName(change: TiedChange, fields: BodyField[]): BodyField[] {
  const names = [nameOf(change) ?? '', change.label].map(simplified).filter(Boolean);
  return fields.filter(([path]) => {
    const lastParts = path.split(/[.[\]]/).filter((part) => /\D/.test(part));
    return lastParts.slice(-2).some((part) => names.includes(simplified(part)));
  });
}

function isSameText(shown: string, sent: string): boolean {
  const [one, other] = [shown, sent].map((each) => each.replaceAll('\r\n', '\n').trim());
  if (one === other || (one === '' && /^(null|\[\])$/.test(other))) return true;
  if (Math.max(one.length, other.length) > MAX_COMPARED_CHARS) return false;
  return one !== '' && likenessOf(one, other) !== 'changed';
}

/** Finds a date that is sent as `{ year: 2031, month: 3, day: 4 }`. */
function dateInParts(text: string, fields: BodyField[]): BodyField[][] {
  const [date, ...others] = momentsIn(text) ?? [];
  if (!date?.day || others.length) return [];
  const units = ['year', 'month', 'day'] as const;
  return fields
    .filter(([path]) => path.endsWith('.year'))
    .map(([yearPath]) =>
      units.flatMap((unit) => {
        const wanted = yearPath.replace(/year$/, unit);
        return fields.filter(([path, value]) => path === wanted && Number(value) === date[unit]);
      }),
    )
    .filter((parts) => parts.length === units.length);
}

/** A commonplace value counts only in a field with a matching name, and only if there is just one. */
function carriersOf(
  text: string,
  isId: boolean,
  named: BodyField[],
  all: BodyField[],
): BodyField[] {
  const hasValue = ([, sent]: BodyField): boolean =>
    isId ? sent === text : isSameText(text, sent);
  const isCommonplace = COMMONPLACE.test(text.trim());
  const byName = named.filter(hasValue);
  if (isCommonplace) return byName.length === 1 ? byName : [];
  if (byName.length) return byName;
  const byValue = all.filter(hasValue);
  if (byValue.length || isId) return byValue;
  const inMarkup = ([, sent]: BodyField): boolean =>
    text.length >= MIN_CONTAINED_CHARS && sent.replace(/<[^<>]*>/g, '').trim() === text.trim();
  return [...all.filter(inMarkup), ...dateInParts(text, all).flat()];
}

function carriersOfToggle({ after, formValues }: TiedChange, named: BodyField[]): BodyField[] {
  const own = named.filter(([, sent]) => formValues?.values.includes(sent));
  if (own.length) return own.length === 1 ? own : [];
  // A checkbox with its own value is one of a group that shares a name.
  const isPlain = formValues?.values.every((value) => TICKED.test(value)) ?? true;
  const expected = after[0] === 'true' ? TICKED : UNTICKED;
  return isPlain && named.length === 1 && expected.test(named[0][1]) ? named : [];
}

function tieOf(change: TiedChange, fields: BodyField[]): Tie | undefined {
  const { value, after, isTyped, isSecret, isToggle, formValues } = change;
  const own = withOwnName(change, fields);
  const named = own.length ? own : withSimilarName(change, fields);
  const searched = own.length ? own : fields;
  const carriersOfAll = (texts: string[], areIds = false): BodyField[] => {
    const found = texts.map((text) => carriersOf(text, areIds, named, searched));
    return found.every(({ length }) => length) ? uniq(found.flat()) : [];
  };
  const ids = formValues?.values ?? [];
  // Where a choice has an id, its label may be another choice's id.
  const mayBeSentAsShown = !ids.length || !own.length || isTyped;
  const attempts = isToggle
    ? [carriersOfToggle(change, named)]
    : [
        carriersOfAll(ids, true),
        mayBeSentAsShown ? carriersOfAll(after.length ? after : ['']) : [],
        isTyped || ISO_DATE.test(value) ? carriersOfAll([value]) : [],
      ];
  const carriers = attempts.find(({ length }) => length);
  if (carriers) return { state: 'sent', fields: carriers };
  if (own.length !== 1) return undefined;
  // The text of a look-up is sent as an id, and a password may be hashed.
  const mayStandForIt = isSecret || (/\p{L}/u.test(value) && ID_PATTERN.test(own[0][1]));
  const isKnown = !isToggle && (ids.length > 0 || (isTyped && !mayStandForIt));
  return { state: isKnown ? 'differs' : 'unproved', fields: own };
}

/** A request field that matches two changes counts for neither, unless it has the `name` of one. */
export function tiesOf<Change extends TiedChange>(
  changes: Change[],
  fields: BodyField[],
): Map<Change, Tie> {
  const ties = changes.flatMap((change) => {
    const tie = tieOf(change, fields);
    return tie ? { change, tie, hasOwnName: withOwnName(change, tie.fields).length > 0 } : [];
  });
  const indexes = new Map(fields.map((field, index) => [field, index]));
  const claimsOf = (claimants: typeof ties): Record<number, number> =>
    countBy(
      claimants.flatMap(({ tie }) => tie.fields),
      (field) => indexes.get(field) as number,
    );
  const [claims, namedClaims] = [ties, ties.filter(({ hasOwnName }) => hasOwnName)].map(claimsOf);
  const undisputed = ties.filter(({ tie, hasOwnName }) =>
    tie.fields.every(
      (field) => (hasOwnName ? namedClaims : claims)[indexes.get(field) as number] === 1,
    ),
  );
  return new Map(undisputed.map(({ change, tie }) => [change, tie]));
}
