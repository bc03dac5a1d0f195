import type { Wording } from '../../../shared/text/text';
import { Editing } from '../../actions/fields/editing';
import { statePerAttempt } from '../driver';

/** What one attempt has found out about a field's list. */
interface ListState {
  /** Maps each requested choice to the label and lines of the option that was picked. */
  picked: Map<string, string[]>;
  /** The labels of the options seen so far. */
  labels: string[];
  /** Why nothing could be picked. */
  miss?: Wording;
  /** The list has turned out to be a multi-select. */
  hasShownSeveral?: boolean;
  /** The list's markup says so, and marks each choice. */
  marksSeveral?: boolean;
  /** The OK button that the list had before any pick. One that appears later may be a dialog's. */
  confirmId?: number;
  /** Text has been typed to filter the list. */
  hasSearched?: boolean;
  /** The field has shown suggestions for typed text. */
  hasSuggested?: boolean;
  /** The list answered the typed text with a line such as "No results". */
  hasSaidNoResults?: boolean;
  /** The options that the list marks as selected, when the field does not name them. */
  listed?: string[];
}

export const listOf = statePerAttempt<ListState>(() => ({ picked: new Map(), labels: [] }));

export function takesSeveral(editing: Editing): boolean {
  return (
    listOf(editing).hasShownSeveral ||
    [editing.field, editing.before].some(({ isMultiple, isPartial }) => isMultiple || isPartial)
  );
}
