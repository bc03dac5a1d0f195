/** Inputs and text areas, with or without suggestions. */

import { AgentError } from '../../../shared/text/errors';
import { text } from '../../../shared/text/text';
import { named } from '../../snapshot/naming';
import { idOf } from '../../actions/targets/element';
import { obstacleError } from '../../actions/targets/obstacles';
import { Editing } from '../../actions/fields/editing';
import {
  ACCEPTED,
  hasListener,
  refused,
  type Report,
  shownValue,
  unread,
} from '../../actions/fields/field';
import { namedPartOf } from '../../actions/fields/parts';
import { writeText } from '../../actions/fields/typing';
import { areSameWords } from '../../actions/fields/values/choose-option';
import { plainDigits } from '../../actions/fields/values/digits';
import { momentsIn, splitRange } from '../../actions/fields/values/moments';
import { likenessOf, plainNumber } from '../../actions/fields/values/same-value';
import { CHOOSING, type Driver, type Strategy } from '../driver';
import {
  addAsTags,
  choiceDriver,
  choose,
  chooseOrGoOn,
  isPickedFrom,
  pickIfOffered,
} from '../choice/driver';
import { keepSearching } from '../choice/keep-searching';
import { listOf } from '../choice/state';
import { showsCalendar } from '../date/calendar';
import { requireWholeTarget } from '../editor/driver';
import { expectDialog, handOverIfDialog } from '../lookup/hand-over';

/** Chromium takes seconds to insert more lines than this into a text area. */
const MAX_INSERTED_LINES = 100;
/** A number input shows any other format as empty. */
const NUMBER_FORM = text`a number with no groups or unit, as in 1250.5`;

/** Excludes three decimals, since `1.250` may be an integer with a thousands separator. */
const DECIMAL = /^-?\d+\.(\d\d?|\d{4,})$/;
const GROUPED = /^-?\d{1,3}([,.]\d{3})+([.,]\d+)?$/;

/** Matches amounts such as `1.250,50 €`. A field in that format would read `2.5` as 25. */
function isAmountWithComma(words: string): boolean {
  return /^\p{Sc}? ?-?(\d{1,3}([.\s]\d{3})+|\d+),\d\d\s?(\p{Sc}|%|[A-Z]{3})?$/u.test(words);
}

export function partValuesFor({ field, before, entry }: Editing): string[] {
  const value =
    field.type === 'number' ? plainNumber(plainDigits(entry.value).trim()) : entry.value;
  const hasDecimalComma = [...before.values, before.placeholder].some(isAmountWithComma);
  if (hasDecimalComma && !entry.isSecret && DECIMAL.test(value)) return [value.replace('.', ',')];
  if (field.parts.length < 2) return [value];
  return entry.choices ?? (value ? splitRange(value) : ['', '']);
}

async function showsSuggestions(editing: Editing): Promise<boolean> {
  const { options, saysNoResults } = await editing.popup();
  listOf(editing).hasSaidNoResults = saysNoResults;
  return options.length > 0 && !(await showsCalendar(editing));
}

/** Types each part. With `confirms`, presses Enter after each. */
export async function typeParts(
  editing: Editing,
  values: string[],
  confirms = false,
): Promise<void> {
  const { field, entry } = editing;
  const mayShowPopup =
    field.listensTo.keys || field.listensTo.input || field.listensTo.leaving || field.isCombobox;
  if (mayShowPopup && !editing.hasShownPopup) await editing.ask('noteShown');
  for (const [index, value] of values.entries()) {
    await writeText(editing, value, {
      part: field.parts[index],
      byKeys: field.isCombobox && !momentsIn(value),
    });
    await editing.settle();
    if (mayShowPopup && !entry.isSecret)
      listOf(editing).hasSuggested = await showsSuggestions(editing);
    if (confirms) await editing.enter();
  }
}

async function type(editing: Editing): Promise<boolean | void> {
  const { field, entry } = editing;
  const values = partValuesFor(editing);
  requireWholeTarget(field);
  if (
    field.type === 'number' &&
    !(await editing.ask('accepts', { type: 'number', value: values[0] }))
  )
    throw new AgentError(text`${named(field)} takes ${NUMBER_FORM}. It was left as it was.`);
  if (entry.value.split('\n').length > MAX_INSERTED_LINES && field.type === 'textarea') {
    await editing.startWriting();
    return editing.ask('setValue', { ...idOf(field), value: entry.value });
  }
  await typeParts(editing, values);
  if (entry.mode === 'any' && editing.hasShownOptions && !field.isSearch)
    await pickIfOffered(editing);
}

/** A field that shows a formatted value may swap itself for a plain input once it has the focus. */
async function typeIntoReplacement(editing: Editing): Promise<boolean | void> {
  const { field, before } = editing;
  if (field.id === before.id) return false;
  const original = await editing.ask('factsOfField', idOf(before));
  return original?.isHidden === true && type(editing);
}

/** Some inputs are read-only only until they have the focus. Any other is a drop-down, if it opens. */
async function pickUnlessWritable(editing: Editing): Promise<boolean | void> {
  if (!editing.entry.isSecret) await expectDialog(editing);
  await editing.ask('noteShown');
  await editing.ask('focus', idOf(editing.field));
  await editing.settle();
  await editing.reread();
  if (editing.field.takesText) return false;
  // The focus alone may have opened it.
  await handOverIfDialog(editing, await editing.popup(), 0);
  if (!editing.entry.isSecret && editing.entry.value) await choose(editing);
  if (!editing.hasShownPopup) throw obstacleError(editing.field, { kind: 'read-only' });
}

/** A field for tags may drop what was typed unless Enter follows. */
async function typeAndConfirm(editing: Editing): Promise<boolean | void> {
  const { field, entry } = editing;
  // The commas in an amount do not separate tags.
  const wasDropped =
    entry.value !== '' && !field.values.some(Boolean) && !GROUPED.test(entry.value);
  if (!wasDropped || field.root.id === field.id || editing.hasShownOptions || entry.isSecret)
    return false;
  if (!(await addAsTags(editing))) return false;
  // If the input kept the first tag as its text, it is a plain input that commits on Enter.
  const [kept] = editing.field.values;
  const isCut = kept && kept !== entry.value && entry.value.startsWith(kept);
  if (isCut && !editing.field.isMultiple) await typeParts(editing, [entry.value], true);
}

/** A field may re-render a frame after it gets the focus, which overwrites what was typed at once. */
async function typeAfterFocusSettles(editing: Editing): Promise<boolean | void> {
  const { call, field, before, entry } = editing;
  // The page may have used the text and then reset the field. A retry would send it twice.
  if (entry.isSecret || call.tab.watch.latest?.sentWrite) return false;
  const hasAnswered = field.problem || field.isInvalid || editing.hasShownPopup;
  if (!editing.isAsBefore || before.isActive || !hasListener(field) || hasAnswered) return false;
  if ((await editing.pageChange())?.added.length) return false;
  await editing.startWriting();
  await editing.settle();
  return type(editing);
}

/**
 * Some fields commit only on Enter, and reset on blur. Enter is pressed only if the command asked
 * for it anyway, and if it cannot submit a form with a refused value.
 */
export async function typeAndEnter(editing: Editing, texts: string[]): Promise<boolean | void> {
  const { field, entry, hasPressedEnter } = editing;
  const isWanted = entry.isRestored
    ? hasPressedEnter
    : entry.isSubmitted && !hasPressedEnter && field.formId === undefined;
  const isQuiet = !field.problem && !field.isInvalid && !editing.hasShownOptions;
  if (!isWanted || !isQuiet || !editing.isAsBefore || !field.listensTo.keys) return false;
  if (field.type === 'textarea' || (await editing.pageChange())?.errors.length) return false;
  return typeParts(editing, texts, true);
}

const typeGivenAndEnter: Strategy = (editing) => typeAndEnter(editing, partValuesFor(editing));

function judgePart(editing: Editing, value: string, actual: string): Report {
  const { field, entry } = editing;
  const isHidden = entry.isSecret || field.type === 'password';
  const limit = field.maxLength ?? Infinity;
  const cause = value.length > limit ? text` It takes at most ${limit} characters.` : text``;
  const likeness = likenessOf(value, actual);
  // A long text is set by script, which bypasses `maxlength`.
  if (field.type === 'textarea' && actual.length > limit)
    return refused(text`was given more than it allows.${cause}`);
  const isAsGiven = field.parts.length > 1 || field.type === 'number' || value === entry.value;
  if (likeness === 'same' && isAsGiven) return ACCEPTED;
  // A page may reformat a secret such as a card number, but never a password.
  if (likeness !== 'changed' && field.type !== 'password')
    return isHidden
      ? ACCEPTED
      : { state: 'accepted', words: text`stores it as ${shownValue(actual)}.` };
  if (isHidden) return refused(text`did not keep what was typed.${cause}`);
  return refused(text`kept ${shownValue(actual)}, not ${shownValue(value)}.${cause}`);
}

/** A field for recipients moves what was typed into a token outside its own box. */
async function isShownBeside(editing: Editing): Promise<boolean> {
  const { field, entry } = editing;
  if (field.values.some(Boolean) || field.problem || entry.isSecret) return false;
  if (editing.hasShownOptions && (await editing.popup()).options.length) return false;
  const isToken = (words: string): boolean =>
    areSameWords(words.replace(/[\s,，;；×✕]+$/, ''), entry.value);
  return (await editing.pageChange())?.added.some(isToken) === true;
}

/** A combobox may keep text that matches no option, while the page has no choice or the old one. */
function hasFoundNoOption(editing: Editing): boolean {
  const { field, entry } = editing;
  const hasList = field.isCombobox || listOf(editing).hasSaidNoResults === true;
  const isList = field.kind === 'text' && hasList && !field.isSearch;
  const isTypedOnly = entry.value !== '' && !entry.isSubmitted;
  return isList && isTypedOnly && listOf(editing).hasSuggested === false;
}

async function judgeText(editing: Editing): Promise<Report> {
  const { field, entry } = editing;
  const { miss } = listOf(editing);
  if (listOf(editing).picked.size) return choiceDriver.judge(editing);
  const isSpread =
    field.spread.length > 1 && field.spread.map(({ value }) => value).join('') === entry.value;
  if (entry.isSecret && field.values[0] !== entry.value)
    for (const holder of isSpread ? field.spread : [field])
      await editing.ask('hideValue', idOf(holder));
  if (isSpread) return ACCEPTED;
  const reports = partValuesFor(editing).map((value, index) =>
    judgePart(editing, value, field.values[index] ?? ''),
  );
  const report =
    reports.find(({ state }) => state === 'refused') ??
    reports.find(({ words }) => words) ??
    ACCEPTED;
  if (report.state === 'refused' && (await isShownBeside(editing)))
    return unread(
      text`is empty again, so it could not be read back. The page now shows the value beside it.`,
    );
  if (!miss && report === ACCEPTED && hasFoundNoOption(editing)) {
    const words = text`holds the typed text, and has shown no option for it.`;
    const mayNeedOption = entry.mode === 'any' && listOf(editing).hasSaidNoResults;
    return mayNeedOption ? unread(words) : { state: 'accepted', words };
  }
  if (!miss) return report;
  if (report.state === 'refused') return refused(miss);
  // We cannot tell whether the page accepts text that matches none of its options.
  const words = text`holds the typed text, and ${miss}`;
  return editing.hasShownOptions ? unread(words) : { state: 'accepted', words };
}

export const textDriver: Driver = {
  takes: CHOOSING,
  takesSecrets: true,
  async redirect(call, field, entry) {
    const isForOneEnd =
      field.parts.length > 1 && entry.value !== '' && splitRange(entry.value).length < 2;
    const whole = text`both ends, as in '2031-03-04 ~ 2031-04-10'`;
    return isForOneEnd ? [await namedPartOf(call, field, whole), entry] : undefined;
  },
  handOver(editing) {
    if (isPickedFrom(editing)) return 'choice';
    // Some inputs change their type when they get the focus. A date that was typed in changes nothing.
    const { hasTextValue, hasList, kind } = editing.field;
    return hasTextValue || hasList ? undefined : kind;
  },
  // Text that the page rejected in a dialog must not be typed again as a search.
  finish: async (editing, report) =>
    editing.hasShownDialog ? undefined : keepSearching(editing, report),
  isSentAsTyped: (editing) => !listOf(editing).picked.size,
  commitsOnBlur: true,
  // Text in a focused field or a combobox may not have been committed yet.
  isRight: ({ field, entry }) =>
    field.values.length === 1 &&
    field.values[0] === entry.value &&
    !field.isActive &&
    !field.isCombobox &&
    !field.isDisabled,
  strategies({ field, entry, hasShownPopup }) {
    if (!field.takesText && !field.isDisabled) return [pickUnlessWritable];
    const picksFirst = field.isCombobox && entry.mode === 'any' && entry.value !== '';
    // In a plain text area, Enter would add a line to the value.
    const confirmsOnEnter = field.type !== 'textarea' || field.isCombobox;
    const picksLast = hasShownPopup && !entry.isSecret && entry.value !== '';
    return [
      ...(picksFirst ? [chooseOrGoOn] : []),
      type,
      typeIntoReplacement,
      ...(picksLast && !picksFirst ? [choose] : []),
      ...(confirmsOnEnter ? [typeAndConfirm] : []),
      typeAfterFocusSettles,
      ...(confirmsOnEnter ? [typeGivenAndEnter] : []),
    ];
  },
  judge: judgeText,
  entryFor: ({ values }) => ({
    mode: 'text',
    value: values.filter(Boolean).join(' ~ '),
    choices: values.length > 1 ? values : undefined,
  }),
};
