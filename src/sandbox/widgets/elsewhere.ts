/** Some lists are commands: they go back to what they showed, and the choice acts elsewhere. */

import { text } from '../../shared/text/text';
import type { Editing } from '../actions/fields/editing';
import { type Report, unread } from '../actions/fields/field';

/** As `Oolong × 1` or `Added: Oolong` does. A sentence about it may be a refusal. */
function lists(words: string, label: string): boolean {
  const entry = words.replace(/^[^:：]*[:：]/, (caption) =>
    label.includes(caption) ? caption : '',
  );
  return entry.includes(label) && !/\p{L}/u.test(entry.replace(label, ''));
}

/** Undefined where nothing shows that the choice has acted. */
export async function actedElsewhere(editing: Editing, label: string): Promise<Report | undefined> {
  if (!editing.isAsBefore || editing.hasReloaded) return undefined;
  const change = await editing.pageChange();
  if (editing.hasNavigated || change?.hasNewScreen)
    return unread(
      text`does not keep the choice, so it could not be read back. The page has gone on to another screen.`,
    );
  if (!change?.added.some((words) => lists(words, label))) return undefined;
  return unread(
    text`does not show the choice, so it could not be read back. The page now shows it elsewhere.`,
  );
}
