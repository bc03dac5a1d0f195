/** Drop-downs that the page draws: single or multiple, flat or nested, and fields for tags. */

import { difference, isEqual } from 'es-toolkit';
import { AgentError } from '../../../../shared/text/errors';
import { quoted, text } from '../../../../shared/text/text';
import type { DrawnOption, Popup } from '../../../in-page/protocol/fields';
import { framePathOf } from '../../../stock/runtime/wording';
import { holdChangeOf } from '../../approval';
import { reach } from '../../pointer/reach';
import { elementIn, idOf } from '../../targets/element';
import { Editing, type Kind } from '../editing';
import { HELD, refused, type Report, shownValue, unread } from '../field';
import { writeText } from '../typing';
import { areSameWords, chooseOption, splitChoices, splitPath } from '../values/choose-option';
import { OptionFinder } from './find-option';

/** Whether words that a field shows stand for a choice. Of a path, it may show only the end. */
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

/** A field that takes several may show them as one text. */
function shownChoicesOf({ field, picked, isMultiple }: Editing, known: string[]): string[] {
  const values = field.values.filter(Boolean);
  if (field.isMultiple || !isMultiple) return values;
  const labels = [...known, ...[...picked.values()].flat()];
  return values.flatMap((value) =>
    splitChoices(
      value.replace(/,? and (?!.* and )|和(?!.*和)/, (word) =>
        labels.some((label) => label.includes(word)) ? word : ',',
      ),
      labels,
    ),
  );
}

function choicesAsked(editing: Editing): string[] {
  const { entry, before, labels, isMultiple } = editing;
  if (entry.choices) return entry.choices;
  if (editing.picked.has(entry.value)) return [entry.value];
  return isMultiple
    ? splitChoices(entry.value, [...labels, ...before.values])
    : [entry.value].filter(Boolean);
}

function differenceIn(editing: Editing): { missing: string[]; surplus: string[] } {
  const { entry, picked, isMultiple, labels, before } = editing;
  const asked = choicesAsked(editing);
  const shown = shownChoicesOf(editing, labels);
  const isShownAs = (words: string, choice: string): boolean =>
    standsFor(words, choice, picked.get(choice));
  const others = shown.filter((words) => !asked.some((choice) => isShownAs(words, choice)));
  // `fill` and `select` add to what a field had.
  const keepsEarlier = entry.manner !== 'any' && asked.length > 0;
  const isEarlier = (words: string): boolean =>
    keepsEarlier && before.values.some((value) => value.includes(words));
  return {
    missing: asked.filter((choice) => !shown.some((words) => isShownAs(words, choice))),
    surplus: isMultiple || !asked.length ? others.filter((words) => !isEarlier(words)) : [],
  };
}

async function pick(editing: Editing, choice: string, option: DrawnOption): Promise<void> {
  const { call, field } = editing;
  await holdChangeOf(call, field, [option.label]);
  // A virtual list gives its rows other words as it scrolls to one.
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
  editing.picked.set(choice, [option.label, ...option.lines]);
  const byWords = `getByText(${JSON.stringify(option.lines[0])}, { exact: true }).filter({ visible: true }).last()`;
  editing.code.push(
    `await page.${field.code}.click();`,
    `await page.${framePathOf(field.code)}${byWords}.click();`,
  );
}

async function openList(editing: Editing): Promise<Popup> {
  const shown = editing.hasShownPopup ? await editing.popup() : undefined;
  const popup = shown?.options.length ? shown : await editing.open();
  await editing.reread();
  // A field for tags lists whatever was typed into it.
  const typed = difference(editing.field.values, editing.before.values);
  editing.labels.push(
    ...difference(
      popup.options.map(({ label }) => label),
      typed,
    ),
  );
  editing.hasShownSeveral ||= popup.isMultiple;
  return popup;
}

/** False when there is no such option. */
async function add(editing: Editing, choice: string): Promise<boolean> {
  await openList(editing);
  const finder = new OptionFinder(editing);
  const option = await finder.find(choice);
  if (!option) {
    editing.miss = finder.missOf(choice);
    return false;
  }
  // Where a field shows only some of its choices, the list knows the rest. A second press would take one back.
  if (editing.field.isPartial && option.isSelected) editing.picked.set(choice, [option.label]);
  else await pick(editing, choice, option);
  await editing.reread();
  return true;
}

async function remove(editing: Editing, words: string): Promise<void> {
  const { field } = editing;
  const cross = await editing.ask('removerOf', { ...idOf(field.root), words });
  if (cross) {
    await editing.leave();
    await editing.press(cross);
  } else if (editing.isMultiple) {
    await openList(editing);
    const option = await new OptionFinder(editing).find(words);
    if (option) await editing.press(option.words);
  } else if (await editing.ask('focus', idOf(field))) {
    await editing.key('Backspace');
  }
  await editing.reread();
}

async function removeSurplus(editing: Editing): Promise<void> {
  for (const words of differenceIn(editing).surplus) await remove(editing, words);
}

/** A value with commas that is no option may be several, in a field that has not shown that it takes several. */
async function addAsSeveral(editing: Editing): Promise<void> {
  const [first, ...others] = splitChoices(editing.entry.value, editing.labels);
  const { miss } = editing;
  if (!others.length || !(await add(editing, first))) return;
  editing.hasShownSeveral = editing.field.isMultiple || (await editing.popup()).options.length > 0;
  editing.miss = editing.isMultiple ? undefined : miss;
}

export async function choose(editing: Editing): Promise<void> {
  const { entry } = editing;
  editing.miss = undefined;
  editing.timesShownBefore ??= await editing.ask('timesShown', entry.value);
  const mayBeUnpicked = editing.field.kind === 'text';
  if (entry.value && (mayBeUnpicked || differenceIn(editing).missing.length))
    await openList(editing);
  const isWholeMissing = mayBeUnpicked || differenceIn(editing).missing.length > 0;
  if (entry.value && !editing.isMultiple && isWholeMissing && !(await add(editing, entry.value)))
    await addAsSeveral(editing);
  for (const choice of editing.isMultiple ? differenceIn(editing).missing : [])
    if (!editing.miss) await add(editing, choice);
  if (!editing.miss) await removeSurplus(editing);
}

/** A type-ahead may take free text. */
export async function chooseOrGoOn(editing: Editing): Promise<boolean> {
  await choose(editing);
  if (editing.picked.size) return true;
  const isList = splitChoices(editing.entry.value, []).length > 1;
  return isList && !editing.hasShownOptions && (await addAsTags(editing));
}

/** For text that has just been typed. */
export async function pickIfOffered(editing: Editing): Promise<void> {
  const { value } = editing.entry;
  const option = chooseOption((await editing.popup()).options, value, 'label');
  if (option) await pick(editing, value, option);
}

/** Enter would pick whatever a list has marked, so this is only for a field that suggests nothing. */
export async function addAsTags(editing: Editing): Promise<boolean> {
  if (editing.hasSuggested || (editing.hasShownOptions && !editing.field.isMultiple)) return false;
  // Some have an input only once they are pressed.
  if (!editing.field.takesText && !editing.hasShownPopup) await openList(editing);
  const { field, entry } = editing;
  const tags = editing.isMultiple ? differenceIn(editing).missing : splitChoices(entry.value, []);
  if (!field.takesText || !tags.length) return false;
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
    editing.picked.set(tag, [tag]);
    editing.code.push(
      `await page.${field.code}.fill(${JSON.stringify(tag)});`,
      `await page.${field.code}.press('Enter');`,
    );
  }
  editing.miss = undefined;
  await removeSurplus(editing);
  return true;
}

export async function clearSearch(editing: Editing): Promise<void> {
  if (!editing.field.takesText) return;
  await writeText(editing, '');
  await editing.leave();
  await editing.reread();
}

/** Some lists are commands: they go back to what they showed, and the choice appears elsewhere. */
export async function actedElsewhere(editing: Editing, words: string): Promise<Report | undefined> {
  const { field, before, timesShownBefore = Infinity } = editing;
  const isAsBefore = isEqual(field.values, before.values) && !editing.hasReloaded;
  if (!isAsBefore || (await editing.ask('timesShown', words)) <= timesShownBefore) return undefined;
  return unread(
    text`does not show the choice, so it could not be read back. The page now shows it elsewhere.`,
  );
}

async function judge(editing: Editing): Promise<Report> {
  const { field, before, entry, miss, picked, labels } = editing;
  if (miss) return refused(miss);
  const { missing, surplus } = differenceIn(editing);
  if (!missing.length && !surplus.length && !(field.isPartial && entry.manner === 'any'))
    return HELD;
  if (field.isPartial)
    return unread(text`shows only some of its choices, so they could not all be read back.`);

  const [shown = ''] = field.values;
  const isAnOption = labels.some((label) => standsFor(shown, label));
  const [pickedLabel = ''] = [...picked.values()].flat();
  const isOtherForm =
    !editing.isMultiple &&
    shown &&
    pickedLabel &&
    !isAnOption &&
    shown !== before.values[0] &&
    shown !== entry.value;
  if (isOtherForm && (shown.includes(pickedLabel) || pickedLabel.includes(shown)))
    return { state: 'held', words: text`shows it as ${shownValue(shown)}.` };
  if (isOtherForm)
    return unread(
      text`shows ${shownValue(shown)} since ${quoted(pickedLabel)} was picked, so it could not be read back.`,
    );
  // It has a caption that never changes, as a menu's button does.
  const hasCaption =
    picked.size > 0 &&
    field.kind === 'choice' &&
    !editing.isMultiple &&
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

export const CHOICE: Kind = {
  isLeft: true,
  isRight(editing) {
    const { missing, surplus } = differenceIn(editing);
    // Text in an input may have been typed and never picked.
    const isProof = editing.field.kind === 'choice' || !editing.field.takesText;
    return isProof && !missing.length && !surplus.length && !editing.field.isPartial;
  },
  ways: ({ field }) =>
    field.isMultiple || field.kind === 'choice' ? [choose, addAsTags] : [choose],
  judge,
  entryFor: ({ values, isMultiple }) => ({
    value: values.join(', '),
    choices: isMultiple ? values : undefined,
  }),
};
