/** Compares an input's text with what was asked for. */

import { text } from '../../../shared/text/text';
import type { Editing } from '../../actions/fields/editing';
import { ACCEPTED, refused, type Report, shownValue, unread } from '../../actions/fields/field';
import { areSameWords } from '../../actions/fields/values/choose-option';
import { namesImpossibleDay, namesImpossibleTime } from '../../actions/fields/values/moments';
import { likenessOf } from '../../actions/fields/values/same-value';
import { idOf } from '../../actions/targets/element';
import { judge as judgeChoice } from '../choice/judge';
import { listOf } from '../choice/state';
import { getsDecimalComma, partValuesFor } from './part-values';

const ASKS_FOR_ENTER =
  /回[车車]|按\s?enter|\b(press|hit) (the )?(enter|return)\b|\benter to add\b/i;
const IS_FOR_SEARCH = /搜索|查询|search|filter/i;

function judgePart(editing: Editing, value: string, actual: string): Report {
  const { field, entry } = editing;
  const isHidden = entry.isSecret || field.type === 'password';
  const limit = field.maxLength ?? Infinity;
  const cause = value.length > limit ? text` It takes at most ${limit} characters.` : text``;
  // A field with a decimal comma reads a point as a thousands separator.
  const hasWrongSign = getsDecimalComma(editing) && actual === entry.value;
  const likeness = hasWrongSign ? 'changed' : likenessOf(value, actual);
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

/** An input for tags looks like any other until it has one, so only its hint tells. */
function waitsForEnter({ before, field, entry, hasPressedEnter }: Editing): boolean {
  const isLeftAsTyped =
    entry.mode === 'any' && entry.value !== '' && !entry.isRestored && !hasPressedEnter;
  const isTagLike =
    field.listensTo.keys && field.type === 'text' && ASKS_FOR_ENTER.test(before.placeholder);
  return isLeftAsTyped && isTagLike && !field.isSearch && !IS_FOR_SEARCH.test(before.placeholder);
}

/** A picker may show such a text, while the page keeps its old value. A plain input may take a duration. */
function isImpossibleMoment({ field, entry, hasShownPopup }: Editing): boolean {
  if (field.kind !== 'date' || entry.isSecret || entry.isRestored) return false;
  const isPicker = hasShownPopup || field.root.id !== field.id;
  return namesImpossibleDay(entry.value) || (isPicker && namesImpossibleTime(entry.value));
}

export async function judgeText(editing: Editing): Promise<Report> {
  const { field, entry } = editing;
  const { miss } = listOf(editing);
  if (listOf(editing).picked.size) return judgeChoice(editing);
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
  if (report.state === 'accepted' && isImpossibleMoment(editing))
    return refused(text`takes a date or a time, and ${shownValue(entry.value)} does not exist.`);
  if (!miss && report === ACCEPTED && hasFoundNoOption(editing)) {
    const words = text`holds the typed text, and has shown no option for it.`;
    const mayNeedOption = entry.mode === 'any' && listOf(editing).hasSaidNoResults;
    return mayNeedOption ? unread(words) : { state: 'accepted', words };
  }
  if (!miss && report === ACCEPTED && waitsForEnter(editing))
    return unread(
      text`holds the typed text, and its placeholder asks for Enter, which was not pressed.`,
    );
  if (!miss) return report;
  if (report.state === 'refused') return refused(miss);
  // We cannot tell whether the page accepts text that matches none of its options.
  const words = text`holds the typed text, and ${miss}`;
  return editing.hasShownOptions ? unread(words) : { state: 'accepted', words };
}
