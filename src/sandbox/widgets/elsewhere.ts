/** Some drop-downs are commands: they reset after a pick, and the choice takes effect elsewhere. */

import { text } from '../../shared/text/text';
import type { Editing } from '../actions/fields/editing';
import { type Report, unread } from '../actions/fields/field';

const NEGATION = /\b(no|not|cannot|unable|invalid|denied)\b|n't|[不无無没未禁]/i;

/**
 * Whether the text lists the label, as in `Oolong × 1` or `Added: Oolong`. A full sentence about it
 * may be a refusal.
 */
function lists(words: string, label: string): boolean {
  const at = words.lastIndexOf(label);
  const [before, after] = [words.slice(0, at), words.slice(at + label.length)];
  return at >= 0 && !NEGATION.test(before) && !/\p{L}/u.test(after);
}

/** Undefined if nothing shows that the choice took effect. */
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
