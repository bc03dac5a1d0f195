/** Inputs and text areas, with or without suggestions. */

import { AgentError } from '../../../shared/text/errors';
import { text } from '../../../shared/text/text';
import { named } from '../../snapshot/naming';
import { idOf } from '../../actions/targets/element';
import { obstacleError } from '../../actions/targets/obstacles';
import { Editing } from '../../actions/fields/editing';
import { hasListener } from '../../actions/fields/field';
import { namedPartOf } from '../../actions/fields/parts';
import { writeText } from '../../actions/fields/typing';
import { momentsIn, splitRange } from '../../actions/fields/values/moments';
import { CHOOSING, type Driver, type Strategy } from '../driver';
import { addAsTags, choose, chooseOrGoOn, isPickedFrom, pickIfOffered } from '../choice/driver';
import { keepSearching } from '../choice/keep-searching';
import { listOf } from '../choice/state';
import { showsCalendar } from '../date/calendar';
import { requireWholeTarget } from '../editor/driver';
import { expectDialog, handOverIfDialog } from '../lookup/hand-over';
import { pressClearButton } from './clear';
import { judgeText } from './judge';
import { getsDecimalComma, partValuesFor } from './part-values';

/** Chromium takes seconds to insert more lines than this into a text area. */
const MAX_INSERTED_LINES = 100;
/** A number input shows any other format as empty. */
const NUMBER_FORM = text`a number with no groups or unit, as in 1250.5`;

const GROUPED = /^-?\d{1,3}([,.]\d{3})+([.,]\d+)?$/;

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
  // An amount is no list of tags, and must not be typed again in another format.
  const isAmount = GROUPED.test(entry.value) || getsDecimalComma(editing);
  const wasDropped = entry.value !== '' && !field.values.some(Boolean) && !isAmount;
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
    if (!field.takesText && !field.isDisabled) return [pressClearButton, pickUnlessWritable];
    const picksFirst = field.isCombobox && entry.mode === 'any' && entry.value !== '';
    // In a plain text area, Enter would add a line to the value.
    const confirmsOnEnter = field.type !== 'textarea' || field.isCombobox;
    const picksLast = hasShownPopup && !entry.isSecret && entry.value !== '';
    return [
      ...(picksFirst ? [chooseOrGoOn] : []),
      type,
      typeIntoReplacement,
      pressClearButton,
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
