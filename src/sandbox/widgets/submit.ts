/** Submits a form by pressing Enter in one of its fields. */

import { text } from '../../shared/text/text';
import type { StockOutcome } from '../stock/runtime/tools';
import { holdIfNeeded, keyTouch } from '../actions/approval';
import type { ActionOutcome, TabCall } from '../actions/call';
import { idOf } from '../actions/targets/element';
import { Editing } from '../actions/fields/editing';
import {
  currentField,
  type Field,
  ACCEPTED,
  refused,
  type Report,
  unread,
  withReport,
} from '../actions/fields/field';
import type { Attempt } from './driver';
import { readBack } from './set-field';

const NOT_SENT = text`Enter was not pressed.`;

/** Returns false if the field is gone, as when the page has already submitted the form. */
export async function pressEnterIn(call: TabCall, field: Field): Promise<boolean> {
  const { tab, stock } = call;
  const now = tab.hasModal ? undefined : await currentField(call, field);
  if (now?.document !== field.document) return false;
  if (
    !(await tab.looks.inspector.call(now.frame, 'focus', {
      ...idOf(now.parts.at(-1) ?? now),
      isSilent: now.isCombobox,
    }))
  )
    return false;
  await holdIfNeeded(call, keyTouch('Enter'));
  await stock.unlessModal(() => tab.page.keyboard.press('Enter'));
  return true;
}

/**
 * Reports a value that the page changed on Enter. Many pages clear the field, which is not
 * reported.
 */
async function changeByEnter(editing: Editing): Promise<Report> {
  const report = editing.field.hasTextValue ? await readBack(editing) : ACCEPTED;
  const hasChanged =
    report.state === 'refused' &&
    !report.isInvalid &&
    !editing.hasReloaded &&
    editing.field.values.some((value) => value.trim());
  return hasChanged
    ? { state: 'accepted', words: text`changed after Enter. It ${report.words}` }
    : ACCEPTED;
}

/**
 * Presses Enter in a field that has just been set, if the value was accepted. `narrate` returns the
 * code that ran.
 */
export async function submitFrom(
  { editing, report }: Attempt,
  narrate: (isSent: boolean) => Promise<StockOutcome>,
): Promise<ActionOutcome> {
  const { call, before } = editing;
  const hasHadEnter = editing.hasPressedEnter && editing.field.formId === undefined;
  // Enter has already added a tag or picked a suggestion, and a second one would submit the form.
  if (report.state === 'accepted' && (editing.field.hasList || hasHadEnter))
    return withReport(await narrate(false), before, {
      state: 'accepted',
      words: text`has taken it, so Enter was not pressed again.`,
    });
  const isSent = report.state === 'accepted' && (await pressEnterIn(call, editing.field));
  const outcome = await narrate(isSent);
  if (isSent) {
    const sent = withReport(outcome, before, report);
    return { ...sent, check: async () => withReport(sent, before, await changeByEnter(editing)) };
  }
  const cause = report.words ?? text`has lost the focus.`;
  const words = editing.hasPressedEnter ? cause : text`${cause} ${NOT_SENT}`;
  const hasLeft = report.state !== 'refused' && !(await editing.reread());
  return withReport(outcome, before, hasLeft ? unread(words) : refused(words));
}
