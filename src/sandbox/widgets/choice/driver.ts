/** Sets custom drop-downs: single or multiple, flat or nested, and tag inputs. */

import { difference } from 'es-toolkit';
import { AgentError } from '../../../shared/text/errors';
import { quoted, text } from '../../../shared/text/text';
import type { DrawnOption, Popup } from '../../in-page/protocol/fields';
import { framePathOf } from '../../stock/runtime/wording';
import { holdChangeOf } from '../../actions/approval';
import { reach } from '../../actions/pointer/reach';
import { elementIn, idOf } from '../../actions/targets/element';
import { Editing } from '../../actions/fields/editing';
import { writeText } from '../../actions/fields/typing';
import {
  areSameWords,
  chooseOption,
  splitChoices,
} from '../../actions/fields/values/choose-option';
import { showsCalendar } from '../date/calendar';
import { CHOOSING, type Driver, pageCaller } from '../driver';
import { expectDialog, handOverIfDialog } from '../lookup/hand-over';
import { pressClearButton } from '../text/clear';
import { OptionFinder } from './find-option';
import { differenceIn, joinsOptions, judge } from './judge';
import { keepSearching } from './keep-searching';
import type { ChoiceQueries } from './protocol';
import { listFilteredBy } from './standing-list';
import { listOf, takesSeveral } from './state';
import {
  choicesOf,
  hasOtherChoices,
  readChoicesFromList,
  rememberChoices,
  summarisedCount,
} from './summary';

const askPage = pageCaller<ChoiceQueries>('choice');

async function pick(editing: Editing, choice: string, option: DrawnOption): Promise<void> {
  const { call, field } = editing;
  await holdChangeOf(call, field, [option.label]);
  // A virtual list reuses its rows as it scrolls, so find the option again after scrolling to it.
  await reach(
    call,
    elementIn(field.frame, { ...option.words, role: 'option', name: option.label }),
    {},
  );
  await editing.settle();
  const { options } = await editing.popup();
  const namesakes = options.filter(({ label }) => label === option.label);
  const now =
    namesakes.find(({ words }) => words.id === option.words.id) ??
    namesakes.find(({ indent }) => indent === option.indent);
  if (!now)
    throw new AgentError(
      text`The option ${quoted(option.label)} left the list before it could be picked.`,
    );
  await editing.press(now.words);
  editing.hasPicked = true;
  listOf(editing).picked.set(choice, [option.label, ...option.lines]);
  const byWords = `getByText(${JSON.stringify(option.lines[0])}, { exact: true }).filter({ visible: true }).last()`;
  editing.code.push(
    `await page.${field.code}.click();`,
    `await page.${framePathOf(field.code)}${byWords}.click();`,
  );
}

async function openList(editing: Editing): Promise<Popup> {
  const isFirst = !listOf(editing).labels.length;
  await expectDialog(editing);
  // A popup with a search box may have no options yet, and another click would close it.
  const shown = editing.hasShownPopup ? await editing.popup() : undefined;
  const popup = shown?.search
    ? shown
    : await editing.open((shown) => handOverIfDialog(editing, shown));
  await editing.reread();
  // A tag input lists whatever was typed into it, which is not a real option.
  const typed = difference(editing.field.values, editing.before.values);
  listOf(editing).labels.push(
    ...difference(
      popup.options.map(({ label }) => label),
      typed,
    ),
  );
  if (isFirst && popup.isMultiple) listOf(editing).confirmId = popup.confirm?.id;
  listOf(editing).marksSeveral ||= popup.isMultiple;
  listOf(editing).hasShownSeveral ||= popup.isMultiple || joinsOptions(editing, popup.options);
  return popup;
}

/** Some fields turn an option's label into a token as soon as it is typed. */
async function hasBecomeToken(editing: Editing, choice: string): Promise<boolean> {
  await editing.reread();
  const { isMultiple, values } = editing.field;
  return isMultiple && values.some((value) => areSameWords(value, choice));
}

/** Picks one choice. Returns false if there is no such option. */
async function add(editing: Editing, choice: string): Promise<boolean> {
  const { options } = await openList(editing);
  const finder = new OptionFinder(editing);
  const option = await finder.find(choice);
  if (!option) {
    if (await hasBecomeToken(editing, choice)) return true;
    listOf(editing).miss = (await showsCalendar(editing))
      ? text`has no ${quoted(choice)} in its calendar or clock. Give a date that exists as 2031-03-04, and a time as 17:30.`
      : finder.missOf(choice);
    return false;
  }
  // The field may hide a choice that the list marks as selected. Clicking it again would deselect
  // it.
  const isHidden =
    summarisedCount(editing) !== undefined || listOf(editing).listed?.includes(option.label);
  if (isHidden && option.isSelected) listOf(editing).picked.set(choice, [option.label]);
  else await pick(editing, choice, option);
  await editing.reread();
  listOf(editing).hasShownSeveral ||= joinsOptions(editing, options);
  return true;
}

async function remove(editing: Editing, words: string): Promise<void> {
  const { field } = editing;
  const cross = await askPage(editing, 'removerOf', field.root, words);
  if (cross) {
    await editing.leave();
    if (!editing.hasShownPopup) await editing.ask('noteShown');
    await editing.press(cross);
    // The press may have opened the field too.
    await editing.popup();
  } else if (takesSeveral(editing)) {
    await openList(editing);
    const option = await new OptionFinder(editing).find(words);
    if (option) await editing.press(option.words);
  } else if (!(await pressClearButton(editing)) && (await editing.ask('focus', idOf(field)))) {
    await editing.key('Backspace');
  }
  await editing.reread();
}

async function removeSurplus(editing: Editing): Promise<void> {
  await readChoicesFromList(editing);
  for (const words of differenceIn(editing).surplus) await remove(editing, words);
}

/**
 * A value with commas that matches no option may be a list, for a field not yet known to be a
 * multi-select.
 */
async function addAsSeveral(editing: Editing): Promise<void> {
  const [first, ...others] = splitChoices(editing.entry.value, listOf(editing).labels);
  const { miss } = listOf(editing);
  if (!others.length || !(await add(editing, first))) return;
  listOf(editing).hasShownSeveral =
    editing.field.isMultiple || (await editing.popup()).options.length > 0;
  listOf(editing).miss = takesSeveral(editing) ? undefined : miss;
}

/** A list of checkboxes may hand its choices to the field only on OK. */
async function confirmPicks(editing: Editing): Promise<void> {
  const { confirmId } = listOf(editing);
  if (confirmId === undefined || !editing.isAsBefore) return;
  const { confirm } = await editing.popup();
  if (confirm?.id !== confirmId) return;
  await editing.press(confirm);
  await editing.reread();
}

export async function choose(editing: Editing): Promise<void> {
  const { entry } = editing;
  listOf(editing).miss = undefined;
  const mayBeUnpicked = !editing.field.hasList;
  if (entry.value ? mayBeUnpicked || differenceIn(editing).missing.length : entry.choices)
    await openList(editing);
  await rememberChoices(editing);
  const isWholeMissing = mayBeUnpicked || differenceIn(editing).missing.length > 0;
  if (entry.value && !takesSeveral(editing) && isWholeMissing && !(await add(editing, entry.value)))
    await addAsSeveral(editing);
  for (const choice of takesSeveral(editing) ? differenceIn(editing).missing : [])
    if (!listOf(editing).miss) await add(editing, choice);
  if (listOf(editing).miss) return;
  await removeSurplus(editing);
  await confirmPicks(editing);
}

/** Returns false if nothing was picked, so that the value can be typed as free text. */
export async function chooseOrGoOn(editing: Editing): Promise<boolean> {
  await choose(editing);
  if (listOf(editing).picked.size) return true;
  const isList = splitChoices(editing.entry.value, []).length > 1;
  return isList && !editing.hasShownOptions && (await addAsTags(editing));
}

/** Picks the suggestion that matches the text just typed, if there is one. */
export async function pickIfOffered(editing: Editing): Promise<void> {
  const { value } = editing.entry;
  const option = chooseOption((await editing.popup()).options, value, 'label');
  if (option) await pick(editing, value, option);
}

/**
 * Types each tag and presses Enter. Skips a field with suggestions, where Enter would pick the
 * highlighted one.
 */
export async function addAsTags(editing: Editing): Promise<boolean> {
  if (listOf(editing).hasSuggested || (editing.hasShownOptions && !editing.field.isMultiple))
    return false;
  // Some fields show their input only after a click.
  if (!editing.field.takesText && !editing.hasShownPopup) await openList(editing);
  const { field, entry } = editing;
  const tags = takesSeveral(editing)
    ? differenceIn(editing).missing
    : splitChoices(entry.value, []);
  if (!field.takesText || !tags.length) return false;
  // A field that has never shown a list has no options, so "no such option" does not apply.
  if (field.isMultiple && !editing.hasShownPopup) listOf(editing).miss = undefined;
  for (const tag of tags) {
    await writeText(editing, tag);
    await editing.settle();
    await editing.enter();
    await editing.reread();
    if (
      !editing.field.isMultiple ||
      !editing.field.values.some((value) => areSameWords(value, tag))
    )
      return true;
    listOf(editing).picked.set(tag, [tag]);
    listOf(editing).miss = undefined;
    editing.code.push(
      `await page.${field.code}.fill(${JSON.stringify(tag)});`,
      `await page.${field.code}.press('Enter');`,
    );
  }
  await removeSurplus(editing);
  return true;
}

async function clearSearch(editing: Editing): Promise<void> {
  if (!editing.field.typed || !editing.field.takesText) return;
  await writeText(editing, '');
  await editing.leave();
  await editing.reread();
}

/** Whether the field currently gets its value from a list rather than from typing. */
export function isPickedFrom({ field, before, entry }: Editing): boolean {
  // Always type a secret, since errors about options would reveal it.
  if (entry.isSecret && (field.takesText || !field.hasList)) return false;
  if (field.hasList) return true;
  if (!entry.value || field.type === 'textarea') return false;
  return (
    entry.mode === 'option' ||
    before.takesOnlyOptions === true ||
    (!field.takesText && field.isCombobox)
  );
}

export const choiceDriver: Driver = {
  takes: CHOOSING,
  handOver: (editing) => (isPickedFrom(editing) ? undefined : 'text'),
  wholeAround: listFilteredBy,
  cleanUp: clearSearch,
  hasHiddenChange: hasOtherChoices,
  finish: keepSearching,
  commitsOnBlur: true,
  isRight(editing) {
    const { missing, surplus } = differenceIn(editing);
    // Text in an input may have been typed and never picked.
    const isProof = editing.field.hasList || !editing.field.takesText;
    return isProof && !missing.length && !surplus.length && !editing.field.isPartial;
  },
  strategies: ({ field }) => (field.isMultiple || field.hasList ? [choose, addAsTags] : [choose]),
  judge,
  entryFor(earlier) {
    const choices = choicesOf(earlier);
    // The hidden choices are unknown and must stay, so only add the visible ones.
    if (!choices) {
      const seen = earlier.values.slice(0, -1);
      return { value: seen.join(', '), choices: seen, mode: 'option' };
    }
    const isList = earlier.isMultiple || choices.length > 1;
    return { value: choices.join(', '), choices: isList ? choices : undefined };
  },
};
