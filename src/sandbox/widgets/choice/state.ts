import type { Wording } from '../../../shared/text/text';
import { Editing } from '../../actions/fields/editing';
import { statePerAttempt } from '../driver';

/** What one attempt has learnt of a field's list. */
interface ListState {
  /** For each thing asked for, the words of the option that was picked for it. */
  picked: Map<string, string[]>;
  /** The options that the list has shown. */
  labels: string[];
  /** Why nothing could be picked. */
  miss?: Wording;
  /** The list has shown that it takes several. */
  hasShownSeveral?: boolean;
  /** It has shown options for typed text. */
  hasSuggested?: boolean;
  /** The options that the list marks as chosen, where the field shows only their number. */
  listed?: string[];
}

export const listOf = statePerAttempt<ListState>(() => ({ picked: new Map(), labels: [] }));

export function takesSeveral(editing: Editing): boolean {
  return (
    listOf(editing).hasShownSeveral ||
    [editing.field, editing.before].some(({ isMultiple, isPartial }) => isMultiple || isPartial)
  );
}
