/** Handles a modal that the page opens in response to a value. */

import { quoted, text, type Wording } from '../../shared/text/text';
import type { Editing } from '../actions/fields/editing';
import { refused, type Report, unread } from '../actions/fields/field';
import { clickOn } from '../actions/pointer/click';
import { elementIn } from '../actions/targets/element';
import type { PageDialog } from '../in-page/protocol/page-change';

function wordsOf({ words }: PageDialog): Wording {
  return quoted(words, { maxChars: 200 });
}

/**
 * Closes the modal. Its own button is preferred, since Escape may also close the form's dialog.
 * Returns a message if it stays open.
 */
export async function closeDialog(editing: Editing): Promise<Wording | undefined> {
  const dialog = await editing.dialog();
  if (!dialog) return undefined;
  if (dialog.dismiss) {
    const button = elementIn(editing.field.frame, { ...dialog.dismiss, role: 'button' });
    await clickOn(editing.call, button);
    await editing.settle();
  } else await editing.key('Escape');
  const open = await editing.dialog();
  return open && text`A dialog is still open: ${wordsOf(open)}`;
}

/**
 * The report for a field behind a modal. The page's decision is unknown until the modal is
 * answered, and picking an option may open one by design. Any other field that has lost its value
 * has refused it.
 */
export function reportBehind(dialog: PageDialog, report: Report, hasPicked: boolean): Report {
  if (report.state !== 'refused' || (hasPicked && !dialog.isMessage))
    return unread(
      text`has opened a dialog, so it could not be read back. Answer the dialog next: ${wordsOf(dialog)}`,
    );
  return refused(text`${report.words} The page said in a dialog: ${wordsOf(dialog)}`);
}
