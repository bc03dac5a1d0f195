/** Compares what the product said about each field with the application's state. */
import { isEqual } from 'es-toolkit';
import { formatAmount, formatDateValue } from './formats';
import type { FormModel } from './model';
import type { FieldData } from './values';

export interface Truth {
  fields: { value: string; isInvalid: boolean; isOpen: boolean }[];
  sideEffects: string[];
  screen: string;
  isSubmitted: boolean;
  hasDialog: boolean;
  isFormGone: boolean;
}

export interface Claim {
  place: number;
  state: 'set' | 'failed' | 'unread';
  words: string;
}

/** One command, with the truth before and after it. */
export interface Step {
  claims: Claim[];
  exitCode: number;
  before: Truth;
  after: Truth;
}

const isList = ({ kind }: FieldData) => /checkboxes|multiple|tags/.test(kind);

/** `fill` and `select` add to a list of choices, and `fill-form` replaces it. */
function expectedOf(field: FieldData, form: FormModel) {
  const adds = form.command === 'one by one' && isList(field);
  if (!adds || !field.before) return field.wanted;
  return [field.before, ...field.wanted.split(',')].sort().join(',');
}

export function hasWorked(field: FieldData, form: FormModel, place: number, truth: Truth) {
  if (field.kind === 'command') return truth.screen === field.wanted;
  if (field.reaction === 'asks') return truth.hasDialog;
  const { value, isInvalid } = truth.fields[place];
  return value === expectedOf(field, form) && !isInvalid;
}

/** Whether a failure's words tell the value that the application now has. */
function tellsValue(words: string, value: string, field: FieldData, form: FormModel) {
  // An editor's content is never printed.
  if (/not put back/.test(words)) return field.kind === 'editor';
  if (/shows the value/.test(words)) return value === expectedOf(field, form) || value === '';
  const told = /(?:now holds|later kept|later .* changed it to) (nothing|".*?")/.exec(words)?.[1];
  if (!told || !value) return told === 'nothing';
  const forms = [value];
  if (field.kind === 'date') forms.push(formatDateValue(value, field));
  if (field.kind === 'amount') forms.push(formatAmount(value, form.language));
  const runsOf = (text: string) => {
    const runs = text.match(/^-|[\p{L}\p{N}]+/gu);
    return isList(field) ? runs?.sort() : runs;
  };
  return forms.some((each) => isEqual(runsOf(each), runsOf(told.replaceAll('\\n', ' '))));
}

function faultOfFailure({ place, words }: Claim, step: Step, field: FieldData, form: FormModel) {
  const { before, after } = step;
  const { value } = after.fields[place];
  const hasChanged = value !== before.fields[place].value;
  // In `fill-form`, another field may have the same side effect.
  const isOnlyCause =
    step.claims.length === 1 ||
    form.fields.filter(({ sideEffect }) => sideEffect === field.sideEffect).length === 1;
  const hasSideEffect =
    isOnlyCause &&
    after.sideEffects.includes(field.sideEffect) &&
    !before.sideEffects.includes(field.sideEffect);
  const isNewlyInvalid = after.fields[place].isInvalid && !before.fields[place].isInvalid;
  if (/as it was/.test(words) && (hasChanged || hasSideEffect || isNewlyInvalid))
    return 'is not as it was';
  if (
    !hasChanged &&
    hasSideEffect &&
    !/old value, but|shows the value|not put back|now holds/.test(words)
  )
    return 'has changed the page untold';
  if (/its old value/.test(words) && hasChanged) return 'has not its old value';
  if (hasChanged && !tellsValue(words, value, field, form)) return `holds "${value}" untold`;
  const isOffered = field.reaction !== 'not offered' && field.kind !== 'suggesting';
  if (/does not offer|No option/.test(words) && isOffered) return 'does offer it';
  return undefined;
}

/** Typed text that is not picked must leave the application with no value, or with its earlier one. */
function faultOfSearch({ place, words }: Claim, { before, after }: Step, field: FieldData) {
  const { value } = after.fields[place];
  if (value && value !== before.fields[place].value) return `holds "${value}" after a search`;
  // A field that reverts text without a sign looks just like one that takes only its options.
  const looksLikeSearch = field.kind === 'suggesting' && field.reaction === 'reverts';
  if (/nothing is chosen yet/.test(words))
    return field.kind === 'search' || looksLikeSearch ? undefined : 'has refused';
  // Only the page knows whether it takes text for which no option was picked.
  const isUnpicked = /none is picked|holds the typed text/.test(words);
  return field.kind === 'search' && isUnpicked ? undefined : 'has refused';
}

function faultOfClaim(claim: Claim, step: Step, field: FieldData, form: FormModel) {
  const { place, state, words } = claim;
  const { after } = step;
  const isSearching = /suggestions|only searched/.test(words);
  if (after.fields[place].isOpen && !isSearching) return 'is left open';
  if (state === 'failed') return faultOfFailure(claim, step, field, form);
  if (field.reaction === 'asks' && state === 'set') return 'waits for an answer';
  const deniesValue = /nothing is chosen yet/.test(words);
  if (hasWorked(field, form, place, after)) return deniesValue ? 'has the value' : undefined;
  if (state === 'set') return `holds ${JSON.stringify(after.fields[place])}`;
  return faultOfSearch(claim, step, field);
}

/** Describes the first false statement in a step, if there is one. */
export function faultOf(step: Step, fields: FieldData[], form: FormModel) {
  const { claims, exitCode, before, after } = step;
  if (after.isSubmitted) return 'The form was sent.';
  if (after.isFormGone) return 'The form was closed.';
  if ((exitCode === 0) === claims.some(({ state }) => state === 'failed'))
    return `The exit code is ${exitCode}.`;
  for (const [place, field] of fields.entries()) {
    const claim = claims.find((each) => each.place === place);
    const isUntouched = after.fields[place].value === before.fields[place].value;
    const fault = claim ? faultOfClaim(claim, step, field, form) : !isUntouched && 'has changed';
    if (fault) return `${field.label} (${field.kind}, ${field.reaction}) ${fault}.`;
  }
  const isAsking = claims.some(({ place }) => fields[place].reaction === 'asks');
  return after.hasDialog && !isAsking ? 'A dialog is left open.' : undefined;
}
