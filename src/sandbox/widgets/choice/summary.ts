/** A multi-select may show only a count of its choices. They are then read from its list. */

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

/** The list may be filtered or virtual, so trust it only if its count matches the field's. */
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
