/** A multi-select may show only a count of its choices, or none of them. They are then read from its list. */

import { xor } from 'es-toolkit';
import { Editing } from '../../actions/fields/editing';
import type { Field } from '../../actions/fields/field';
import { idOf } from '../../actions/targets/element';
import type { DrawnOption } from '../../in-page/protocol/fields';
import { SELECTS_ALL } from '../group/protocol';
import { SUMMARY } from './protocol';
import { listOf, takesSeveral } from './state';

const MAX_PAGES = 30;

const choicesBefore = new WeakMap<Field, string[]>();

/** How many choices the field has, if it does not name them all. */
export function summarisedCount(
  editing: Editing,
  { values }: Field = editing.field,
): number | undefined {
  const { labels } = listOf(editing);
  const isBareCount =
    values.length === 1 &&
    /^\d+$/.test(values[0]) &&
    labels.length > 0 &&
    !labels.some((label) => /^\d+$/.test(label));
  if (isBareCount && takesSeveral(editing)) return Number(values[0]);
  const summary = values.find((words) => SUMMARY.test(words) && !labels.includes(words));
  return summary ? values.length - 1 + Number(/\d+/.exec(summary)) : undefined;
}

/** Whether a multi-select shows none of its choices in its box. They may be drawn below it. */
export function hidesChoices(editing: Editing): boolean {
  const { field } = editing;
  const { labels, marksSeveral } = listOf(editing);
  const isTyped = field.takesText && !field.hasList;
  if (!marksSeveral || isTyped || field.isMultiple || field.type === 'listbox') return false;
  return !field.values.some((words) => labels.some((label) => words.includes(label)));
}

/** Some lists mark the option under the cursor as selected. That mark follows an arrow key. */
async function marksCursor(editing: Editing, options: DrawnOption[]): Promise<boolean> {
  const marked = markedAmong(options);
  if (marked.length !== 1) return false;
  if (options.length === 1) return true;
  await editing.key(options[0].isSelected ? 'ArrowDown' : 'ArrowUp');
  return xor(markedAmong((await editing.popup()).options), marked).length > 0;
}

/** Opens the list anew, without a search, and scrolls through all of it. */
async function markedInWholeList(editing: Editing): Promise<string[] | undefined> {
  let { options } = await editing.open();
  if (await marksCursor(editing, options)) return undefined;
  const marked = new Set<string>();
  for (let page = 0; page < MAX_PAGES && options.length; page++) {
    for (const label of markedAmong(options)) marked.add(label);
    const to = page ? 'next' : 'start';
    const hasMoved = await editing.ask('scrollOptions', { ...idOf(options[0].words), to });
    if (page && !hasMoved) return [...marked];
    await editing.settle();
    ({ options } = await editing.popup());
  }
  return undefined;
}

function markedAmong(options: DrawnOption[]): string[] {
  return options
    .filter(({ isSelected, label }) => isSelected && !SELECTS_ALL.test(label))
    .map(({ label }) => label);
}

/** The list may be filtered or virtual, so trust it only if its count matches the field's. */
export async function readChoicesFromList(editing: Editing): Promise<void> {
  const list = listOf(editing);
  list.listed = undefined;
  if (summarisedCount(editing) === undefined) {
    if (!hidesChoices(editing)) return;
    if (list.hasSearched) await editing.leave();
    list.listed = await markedInWholeList(editing);
    return;
  }
  const { options } = await editing.open();
  await editing.reread();
  const chosen = markedAmong(options);
  if (chosen.length === summarisedCount(editing)) list.listed = chosen;
}

/**
 * Records the original choices, to restore them after a failure. Call it before the first change.
 */
export async function rememberChoices(editing: Editing): Promise<void> {
  await readChoicesFromList(editing);
  const { listed } = listOf(editing);
  if (listed && !choicesBefore.has(editing.before)) choicesBefore.set(editing.before, listed);
}

/** The field's original choices. Undefined if neither the field nor its list showed them all. */
export function choicesOf(earlier: Field): string[] | undefined {
  return choicesBefore.get(earlier) ?? (earlier.isPartial ? undefined : earlier.values);
}

/** Whether the list marks other choices than it did before the attempt. */
export async function hasOtherChoices(editing: Editing): Promise<boolean> {
  const earlier = choicesBefore.get(editing.before);
  if (!earlier || !editing.hasPicked) return false;
  await readChoicesFromList(editing);
  await editing.leave();
  const { listed } = listOf(editing);
  return listed !== undefined && xor(listed, earlier).length > 0;
}
