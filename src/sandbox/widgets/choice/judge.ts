/** Compares what a drop-down shows with what was asked for. */

import { quoted, text } from '../../../shared/text/text';
import { Editing } from '../../actions/fields/editing';
import { ACCEPTED, refused, type Report, shownValue, unread } from '../../actions/fields/field';
import { areSameWords, splitChoices, splitPath } from '../../actions/fields/values/choose-option';
import type { DrawnOption } from '../../in-page/protocol/fields';
import { actedElsewhere } from '../elsewhere';
import { SUMMARY } from './protocol';
import { listOf, takesSeveral } from './state';
import { choicesOf, readChoicesFromList, summarisedCount } from './summary';

/** `Intl.ListFormat` puts a word before the last item, as in `A, B, and C` and `甲、乙和丙`. */
const LAST_SEPARATOR = /,? and (?!.* and )|和(?!.*和)/;

/**
 * Whether the text in a field represents a choice. A field may show only the last step of a path.
 */
function standsFor(shown: string, choice: string, pickedAs: string[] = []): boolean {
  const [shownSteps, steps] = [splitPath(shown), splitPath(choice)];
  const endsAlike =
    pickedAs.length > 0 &&
    areSameWords(shownSteps.at(-1) ?? '', steps.at(-1) ?? '') &&
    (shownSteps.length === 1 || steps.length === 1);
  return (
    endsAlike ||
    areSameWords(shownSteps.join('/'), steps.join('/')) ||
    [choice, ...pickedAs].some((words) => areSameWords(shown, words))
  );
}

function splitJoined(words: string, labels: string[]): string[] {
  const asComma = (word: string): string =>
    labels.some((label) => label.includes(word)) ? word : ',';
  return splitChoices(words.replace(LAST_SEPARATOR, asComma), labels);
}

/**
 * Whether the field shows several of its options as one text, which reveals a multi-select whose
 * markup does not. Only one level of the list counts, since the steps of a path are one choice.
 */
export function joinsOptions({ field }: Editing, options: DrawnOption[]): boolean {
  // The text of an input may only have been typed.
  if (field.values.length !== 1 || (field.takesText && !field.hasList)) return false;
  const labels = options.map(({ label }) => label);
  const topLevel = options.filter(({ indent }) => Math.abs(indent - options[0].indent) < 3);
  const isOption = (words: string): boolean =>
    topLevel.some(({ label }) => areSameWords(label, words));
  const choices = splitJoined(field.values[0], labels);
  return new Set(choices).size > 1 && choices.every(isOption);
}

/** The choices that the field shows. A multi-select may join them into one text. */
function shownChoicesOf(editing: Editing, known: string[]): string[] {
  const { field } = editing;
  const { picked, listed } = listOf(editing);
  if (listed) return listed;
  const isMultiple = takesSeveral(editing);
  const isSummarised = summarisedCount(editing) !== undefined;
  const values = field.values.filter(
    (words) => words && !(isSummarised && (SUMMARY.test(words) || field.values.length === 1)),
  );
  if (field.isMultiple || !isMultiple) return values;
  const labels = [...known, ...[...picked.values()].flat()];
  return values.flatMap((value) => splitJoined(value, labels));
}

function choicesAsked(editing: Editing): string[] {
  const { entry, before } = editing;
  const { labels } = listOf(editing);
  const isMultiple = takesSeveral(editing);
  if (entry.choices) return entry.choices;
  if (listOf(editing).picked.has(entry.value)) return [entry.value];
  return isMultiple
    ? splitChoices(entry.value, [...labels, ...before.values])
    : [entry.value].filter(Boolean);
}

export function differenceIn(editing: Editing): { missing: string[]; surplus: string[] } {
  const { entry, before } = editing;
  const { picked, labels } = listOf(editing);
  const isMultiple = takesSeveral(editing);
  const asked = choicesAsked(editing);
  const shown = shownChoicesOf(editing, labels);
  const isShownAs = (words: string, choice: string): boolean =>
    standsFor(words, choice, picked.get(choice));
  const others = shown.filter((words) => !asked.some((choice) => isShownAs(words, choice)));
  // `fill` and `select` keep the earlier choices.
  const keepsEarlier = entry.mode !== 'any' && (asked.length > 0 || entry.choices !== undefined);
  const isEarlier = (words: string): boolean =>
    keepsEarlier && (choicesOf(before)?.some((value) => value.includes(words)) ?? true);
  return {
    missing: asked.filter((choice) => !shown.some((words) => isShownAs(words, choice))),
    surplus: isMultiple || !asked.length ? others.filter((words) => !isEarlier(words)) : [],
  };
}

export async function judge(editing: Editing): Promise<Report> {
  const { field, before, entry } = editing;
  const { miss, picked, labels } = listOf(editing);
  if (miss) return refused(miss);
  if (summarisedCount(editing) !== undefined || listOf(editing).listed) {
    await readChoicesFromList(editing);
    await editing.leave();
  }
  const { listed } = listOf(editing);
  const isPartial = !listed && summarisedCount(editing) !== undefined;
  const { missing, surplus } = differenceIn(editing);
  if (!missing.length && !surplus.length && !(isPartial && entry.mode === 'any')) return ACCEPTED;
  if (isPartial)
    return unread(text`shows only some of its choices, so they could not all be read back.`);
  if (listed) return refused(text`kept ${shownValue(listed)}, not ${shownValue(entry.value)}.`);

  const [shown = ''] = field.values;
  const [firstStep = ''] = splitPath(shown);
  const isAnOption = labels.some(
    (label) => standsFor(shown, label) || areSameWords(firstStep, label),
  );
  const [pickedLabel = ''] = [...picked.values()].flat();
  const isOtherForm =
    !takesSeveral(editing) &&
    shown &&
    pickedLabel &&
    !isAnOption &&
    shown !== before.values[0] &&
    shown !== entry.value;
  if (isOtherForm && (shown.includes(pickedLabel) || pickedLabel.includes(shown)))
    return { state: 'accepted', words: text`shows it as ${shownValue(shown)}.` };
  if (isOtherForm)
    return unread(
      text`shows ${shownValue(shown)} since ${quoted(pickedLabel)} was picked, so it could not be read back.`,
    );
  // The field shows a fixed caption, as a menu button does.
  const hasCaption =
    picked.size > 0 &&
    field.hasList &&
    !takesSeveral(editing) &&
    shown !== '' &&
    !isAnOption &&
    labels.length > 0;
  if (hasCaption) return unread(text`does not show its choice, so it could not be read back.`);
  const elsewhere =
    picked.size && !isAnOption ? await actedElsewhere(editing, entry.value) : undefined;
  return (
    elsewhere ?? refused(text`kept ${shownValue(field.values)}, not ${shownValue(entry.value)}.`)
  );
}
