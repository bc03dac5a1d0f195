/**
 * After a failure: restores the field's old value, and reports what else on the page has changed.
 */

import { AgentError, Failure } from '../../shared/text/errors';
import { joined, text, type Wording } from '../../shared/text/text';
import { Editing } from '../actions/fields/editing';
import { type Report, shownValue } from '../actions/fields/field';
import { closeDialog } from './dialog';
import { driverOf } from './driver-of';

type Write = (editing: Editing) => Promise<Report>;

/** A field may have its old value again while the attempt has changed something else. */
async function stateOfPage(editing: Editing, ifUnchanged: Wording): Promise<Wording> {
  if (editing.hasNavigated) return text`It has its old value, but the page's address has changed.`;
  const change = await editing.pageChange();
  if (!change) return text`It has its old value.`;
  const { added, removed, hasOtherValues } = change;
  const clauses: Wording[] = [];
  if (added.length) clauses.push(text`the page now shows ${shownValue(added)}`);
  if (removed.length) clauses.push(text`the page no longer shows ${shownValue(removed)}`);
  if (hasOtherValues) clauses.push(text`another value of the form has changed`);
  return clauses.length
    ? text`It has its old value, but ${joined(clauses, ', and ')}.`
    : ifUnchanged;
}

/** Returns false if the field refused its old value, even if it shows that value. */
async function restore(editing: Editing, write: Write): Promise<boolean> {
  const earlier = driverOf(editing).entryFor?.(editing.before);
  if (!earlier) return false;
  const restoring = new Editing(editing.call, editing.field, {
    mode: 'any',
    ...earlier,
    // Text that was once picked from a list must be picked again.
    ...(editing.hasShownOptions && { mode: 'any' }),
    isLabel: true,
    isSubmitted: true,
    isRestored: true,
    isSecret: editing.entry.isSecret,
  });
  restoring.kind = editing.kind;
  restoring.closesOnBlur = editing.closesOnBlur;
  restoring.hasPressedEnter = editing.hasPressedEnter;
  try {
    const report = await write(restoring);
    // A strategy that did not apply may have opened the list.
    if (report.state === 'refused' && !(await restoring.dialog())) await restoring.leave();
    return report.state !== 'refused' || report.isInvalid === true;
  } catch (error) {
    if (!(error instanceof AgentError) || error instanceof Failure) throw error;
    await restoring.leave();
    return false;
  }
}

/** Returns a sentence about the field's state, with a leading space. */
export async function putBack(editing: Editing, write: Write): Promise<Wording> {
  const { before, entry } = editing;
  const driver = driverOf(editing);
  if (driver.commitsOnBlur && !(await editing.dialog())) await editing.leave();
  const openDialog = await closeDialog(editing);
  if (openDialog) return text` It was not put back. ${openDialog}`;
  if (!(await editing.reread()) || editing.hasReloaded) return text``;
  await driver.cleanUp?.(editing);
  if (editing.isAsBefore && !(await driver.hasHiddenChange?.(editing)))
    return text` ${await stateOfPage(editing, text`It is as it was.`)}`;

  const isRestored = await restore(editing, write);
  const dialogNote = await closeDialog(editing);
  await editing.reread();
  if (dialogNote) return text` It was not put back. ${dialogNote}`;
  if (isRestored && editing.isAsBefore)
    return text` ${await stateOfPage(editing, text`It was put back as it was.`)}`;
  const isHidden = entry.isSecret || before.type === 'password' || driver.hidesContent;
  return isHidden
    ? text` It was not put back.`
    : text` It now holds ${shownValue(editing.field.values)}.`;
}
