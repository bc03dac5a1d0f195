/** A value that the page reports as invalid does not count as set, even if the field shows it. */

import { quoted, text } from '../../shared/text/text';
import type { Editing } from '../actions/fields/editing';
import { hasListener, refused, type Report, shownValue } from '../actions/fields/field';

/** Adds the field's own validation error, if it has one, to the report. */
export function withValidationError(editing: Editing, report: Report): Report {
  const { field, before } = editing;
  if (!field.problem && !field.isInvalid) return report;
  const pageSays = field.problem
    ? text`The page says: ${quoted(field.problem, { maxChars: 200 })}`
    : text`The page marks it invalid.`;
  if (report.state === 'refused')
    return field.problem ? refused(text`${report.words} ${pageSays}`) : report;

  const isOldError =
    field.problem === before.problem && field.isInvalid === before.isInvalid && !editing.isAsBefore;
  // If no script listens to the field, the error can only be about the old value.
  const hasNoListener =
    (field.hasTextValue || field.options) && !editing.hasShownPopup && !hasListener(field);
  if (isOldError && hasNoListener && !editing.hasReloaded) {
    const words = text`${report.words ?? text`holds the value.`} It was marked invalid before, and still is.`;
    return { state: report.state, words };
  }
  const words = isOldError
    ? text`shows the value, but still has its earlier error. ${pageSays} If the page checks only when the form is sent, send it to find out.`
    : text`shows the value, but it is not accepted. ${pageSays}`;
  return { state: 'refused', isInvalid: true, words };
}

/** Treats a value that cannot be read back as refused if a new error shows anywhere on the page. */
export async function withNewErrors(editing: Editing, report: Report): Promise<Report> {
  if (report.state !== 'unread') return report;
  const { errors = [] } = (await editing.pageChange()) ?? {};
  return errors.length
    ? refused(text`did not take the value. The page says: ${shownValue(errors)}`)
    : report;
}
