/** Compares what the product said of each field with what the application holds. */
import { isEqual } from 'es-toolkit';
import { formatAmount, formatDate } from './formats';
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

/** `fill` and `select` add to a list of choices, and `fill-form` replaces it. */
function expectedOf(field: FieldData, form: FormModel) {
  const adds = form.command === 'one by one' && /checkboxes|multiple|tags/.test(field.kind);
  if (!adds || !field.before) return field.wanted;
  return [field.before, ...field.wanted.split(',')].sort().join(',');
}

export function hasWorked(field: FieldData, form: FormModel, place: number, truth: Truth) {
  if (field.kind === 'command') return truth.screen === field.wanted;
  if (field.reaction === 'asks') return truth.hasDialog;
  const { value, isInvalid } = truth.fields[place];
  return value === expectedOf(field, form) && !isInvalid;
}

function tellsValue(words: string, value: string, field: FieldData, form: FormModel) {
  if (/not put back/.test(words)) return true;
  if (/shows the value/.test(words)) return value === expectedOf(field, form) || value === '';
  const told = /(?:now holds|later kept|later .* changed it to) (nothing|".*?")/.exec(words)?.[1];
  if (!told || !value) return told === 'nothing';
  const forms = [value];
  if (field.kind === 'date') forms.push(formatDate(value, field.dateFormat));
  if (field.kind === 'amount') forms.push(formatAmount(value, form.language));
  const runsOf = (text: string) => text.match(/[\p{L}\p{N}]+/gu)?.sort();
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
  if (/as it was/.test(words) && (hasChanged || hasSideEffect)) return 'is not as it was';
  if (/its old value/.test(words) && hasChanged) return 'has not its old value';
  if (hasChanged && !tellsValue(words, value, field, form)) return `holds "${value}" untold`;
  if (/does not offer|No option/.test(words) && field.reaction !== 'not offered')
    return 'does offer it';
  return undefined;
}

function faultOfClaim(claim: Claim, step: Step, field: FieldData, form: FormModel) {
  const { place, state, words } = claim;
  const { after } = step;
  const isSearching = /suggestions|only searched/.test(words);
  if (after.fields[place].isOpen && !isSearching) return 'is left open';
  if (state === 'failed') return faultOfFailure(claim, step, field, form);
  if (field.reaction === 'asks' && state === 'set') return 'waits for an answer';
  if (hasWorked(field, form, place, after)) return undefined;
  if (state === 'set') return `holds ${JSON.stringify(after.fields[place])}`;
  // `fill` is also how an agent searches, and this answer claims no value.
  if (/nothing is chosen yet/.test(words)) return undefined;
  // Only the page knows whether it takes text for which no option was picked.
  const isUnpicked = field.kind === 'search' && (isSearching || field.reaction === 'not offered');
  return isUnpicked ? undefined : 'has refused';
}

/** What is untrue in one step, if anything is. */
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
    if (fault) return `${field.label} (${field.kind}, ${field.reaction}) ${fault}. ${claim?.words}`;
  }
  const isAsking = claims.some(({ place }) => fields[place].reaction === 'asks');
  return after.hasDialog && !isAsking ? 'A dialog is left open.' : undefined;
}
