/**
 * Sets a field of any kind: reads it, writes as a person would, blurs it, reads it back and
 * compares. `fill`, `select`, `check`, `uncheck` and `fill-form` all use this.
 */

import { AgentError, Failure } from '../../shared/text/errors';
import { text } from '../../shared/text/text';
import { holdChangeOf, isAboutApproval } from '../actions/approval';
import type { ActionOutcome, TabCall } from '../actions/call';
import { Editing } from '../actions/fields/editing';
import {
  type Entry,
  type Field,
  ACCEPTED,
  refused,
  type Report,
  unread,
  withReport,
} from '../actions/fields/field';
import { idOf } from '../actions/targets/element';
import { whenUsable } from '../actions/targets/obstacles';
import { keyOf } from '../snapshot/tree';
import type { StockOutcome } from '../stock/runtime/tools';
import { withValidationError, withNewErrors } from './validation';
import { closeDialog, reportBehind } from './dialog';
import { type Attempt, HandOver, type SetInner, type Strategy } from './driver';
import { driverOf, recogniseByPopup, recognisePlainInput, redirectionOf } from './driver-of';
import { DRIVERS } from './index';
import { putBack } from './put-back';

const GONE = unread(text`left the page as it was set, so it could not be read back.`);

/**
 * Tries each strategy once, until the value is accepted. The field's kind may change along the way.
 */
async function write(editing: Editing): Promise<Report> {
  const setInner: SetInner = (field, entry, call = editing.call) =>
    setField(call, field, { ...entry, isInner: true });
  const ifHandedOver = (error: unknown): false => {
    if (!(error instanceof HandOver)) throw error;
    editing.kind = error.kind;
    return false;
  };
  const tried = new Set<Strategy>();
  let report: Report = refused(text`did not take the value.`);
  for (;;) {
    const driver = driverOf(editing);
    const strategy = driver.strategies(editing).find((each) => !tried.has(each));
    if (!strategy) return report;
    tried.add(strategy);
    editing.hasWritten = true;
    if ((await strategy(editing, setInner).catch(ifHandedOver)) === false) continue;
    if (!editing.isSettled) await editing.settle();
    await recogniseByPopup(editing);
    // Blurring may press Escape, which would dismiss a confirmation that the pick has opened.
    const commitsOnBlur = driver.commitsOnBlur && !(editing.hasPicked && (await editing.dialog()));
    report = await (commitsOnBlur ? leaveAndReadBack(editing) : readBack(editing));
    if (report === GONE || editing.hasReloaded) return report;
    const dialog = await editing.dialog();
    if (dialog) report = reportBehind(dialog, report, editing.hasPicked);
    // A confirmation often has red text too, which is not an error.
    if (dialog && !dialog.isMessage) return report;
    if (dialog || report.state !== 'refused') return withNewErrors(editing, report);
    editing.isSettled = false;
  }
}

async function leaveAndReadBack(editing: Editing): Promise<Report> {
  const { id } = editing.field;
  if (!editing.call.tab.network.navigatingTo) await editing.leave();
  const report = await readBack(editing);
  const { field } = editing;
  // The text may have gone to an input that took the first one's place, and still has the focus.
  const isSwapped = field.id !== id && field.hasTextValue && field.isActive && !editing.hasReloaded;
  if (!isSwapped || report.state !== 'accepted') return report;
  await editing.leave();
  return readBack(editing);
}

/** Reads the field again, and compares it with the value. */
export async function readBack(editing: Editing): Promise<Report> {
  if (!(await (DRIVERS[editing.kind].reread?.(editing) ?? editing.reread()))) return GONE;
  const { field } = editing;
  const report = await driverOf(editing).judge(editing);
  if (editing.hasReloaded && report.state === 'refused') {
    // After a search or a message is sent, the reloaded page has an empty field.
    return field.takesText && !field.values.some(Boolean)
      ? GONE
      : refused(text`${report.words} The page was loaded again meanwhile.`);
  }
  return withValidationError(editing, report);
}

async function conclude(editing: Editing, report: Report): Promise<Report> {
  // An invalid value stays, since a change to another field may make it valid.
  if (report.state === 'refused' && report.isInvalid) return report;
  if (report.state === 'refused' && editing.isBehindDialog) await closeDialog(editing);
  const { finish } = driverOf(editing);
  const finished = editing.isBehindDialog ? undefined : await finish?.(editing, report);
  if (finished || report.state !== 'refused') return finished ?? report;
  editing.isSettled = false;
  return refused(text`${report.words}${await putBack(editing, write)}`);
}

/** Records the value, so that the next write can be checked for it. */
function noteSetField(editing: Editing): void {
  const { call, field, before, entry } = editing;
  if (field.isSearch || /^search(box)?$/.test(field.type)) return;
  call.tab.sent.noteField({
    key: keyOf(field),
    frame: field.frame,
    label: field.label,
    name: field.nameInForm,
    group: keyOf({ document: field.document, id: field.formId }),
    value: entry.value,
    before: before.values,
    after: field.values,
    isTyped: !field.isCombobox && driverOf(editing).isSentAsTyped?.(editing) === true,
    isSecret: entry.isSecret === true || call.browser.typed.isPassword(entry.value),
    isInner: entry.isInner,
    setAt: Date.now(),
  });
}

export async function setField(
  call: TabCall,
  field: Field,
  entry: Entry,
  { hasBegunEdit = false } = {},
): Promise<Attempt> {
  const redirected = await redirectionOf(call, field, entry);
  if (redirected) return setField(call, ...redirected);

  if (field.type === 'password') call.browser.typed.notePassword(entry.value);
  const touched = call.touched.findLast(({ id }) => id === field.namedId);
  const facts = {
    id: field.id,
    value: entry.value,
    isPassword: field.type === 'password',
    isSecret: entry.isSecret === true,
  };
  if (touched) Object.assign(touched, { name: field.label || touched.name, field: facts });
  const editing = new Editing(call, field, entry);
  const driver = driverOf(editing);
  if (driver.isRight(editing)) {
    await editing.returnFocus();
    noteSetField(editing);
    return { editing, report: withValidationError(editing, ACCEPTED) };
  }
  if (!hasBegunEdit)
    await whenUsable(call, field, () => editing.ask('beginEdit', idOf(field.root)));
  if (!driver.asksForApproval) await holdChangeOf(call, field);
  let report: Report;
  try {
    await recognisePlainInput(editing);
    report = await write(editing);
  } catch (error) {
    if (call.tab.hasModal || !(error instanceof AgentError)) throw error;
    if (isAboutApproval(error)) await putBack(editing, write);
    if (error instanceof Failure) throw error;
    // A part of the value may be in already.
    await editing.reread();
    if (!editing.hasShownPopup && editing.isAsBefore) throw error;
    throw new AgentError(text`${error.text}${await putBack(editing, write)}`);
  }
  if (report !== GONE) report = await conclude(editing, report);
  if (report !== GONE && !editing.hasReloaded && !editing.isBehindDialog)
    await editing.returnFocus();
  if (report.state === 'accepted') noteSetField(editing);
  return { editing, report };
}

/**
 * The outcome of a verb that sets one field. `attempt` is undefined if a native dialog interrupted
 * it.
 */
export function outcomeOf(narrated: StockOutcome, attempt: Attempt | undefined): ActionOutcome {
  if (!attempt) return narrated;
  const { editing, report } = attempt;
  return { ...withReport(narrated, editing.before, report), isSettled: editing.isSettled };
}
