/** A field with many choices may show only their number. Its list then tells which they are. */

import { Editing } from '../../actions/fields/editing';
import type { Field } from '../../actions/fields/field';
import { SELECTS_ALL } from '../group/protocol';
import { SUMMARY } from './protocol';
import { listOf, takesSeveral } from './state';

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

/** The list may be filtered or virtual, so it is believed only if it has as many as the field says. */
export async function readChoicesFromList(editing: Editing): Promise<void> {
  const list = listOf(editing);
  list.listed = undefined;
  if (summarisedCount(editing) === undefined) return;
  const { options } = await editing.open();
  await editing.reread();
  const chosen = options
    .filter(({ isSelected, label }) => isSelected && !SELECTS_ALL.test(label))
    .map(({ label }) => label);
  if (chosen.length === summarisedCount(editing)) list.listed = chosen;
}

/** Call it before the first change. */
export async function rememberChoices(editing: Editing): Promise<void> {
  await readChoicesFromList(editing);
  const { listed } = listOf(editing);
  if (listed && !choicesBefore.has(editing.before)) choicesBefore.set(editing.before, listed);
}

/** Undefined when the field did not name them all, and its list did not either. */
export function choicesOf(earlier: Field): string[] | undefined {
  return choicesBefore.get(earlier) ?? (earlier.isPartial ? undefined : earlier.values);
}
