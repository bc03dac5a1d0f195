/** A list that is always shown holds the choice itself. The input above it only filters it. */

import type { TabCall } from '../../actions/call';
import { type Entry, type Field, fieldOf } from '../../actions/fields/field';
import { areSameWords, splitChoices } from '../../actions/fields/values/choose-option';
import { idOf } from '../../actions/targets/element';
import { pageQuery } from '../driver';
import type { ChoiceQueries } from './protocol';

const queryPage = pageQuery<ChoiceQueries>('choice');

/** The list that an input filters, if it shows the wanted options without a search. */
export async function listFilteredBy(
  call: TabCall,
  field: Field,
  entry: Entry,
): Promise<Field | undefined> {
  const isFilter = field.hasTextValue && field.takesText && field.isCombobox;
  if (!isFilter || entry.mode === 'text' || entry.isSecret || !entry.value) return undefined;
  const list = await queryPage(call, field, 'standingList');
  if (!list) return undefined;
  const isListed = (choice: string): boolean =>
    list.labels.some((label) => areSameWords(label, choice));
  const hasAll = splitChoices(entry.value, list.labels).every(isListed);
  return hasAll ? fieldOf(call, { ...field, ...idOf(list) }) : undefined;
}
