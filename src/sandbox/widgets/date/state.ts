/** What an attempt knows of the date that is asked for, and of the field's format. */

import { isEqual } from 'es-toolkit';
import type { Editing } from '../../actions/fields/editing';
import { type Moment, momentsIn } from '../../actions/fields/values/moments';
import { statePerAttempt } from '../driver';
import { askPage } from './calendar';
import { type DateFormat, formatOf, formatOfPattern } from './format';
import type { DateHints } from './protocol';

export function askedIn({ entry }: Editing): Moment[] {
  return (entry.isSecret ? undefined : momentsIn(entry.value)) ?? [];
}

/** What one attempt has learnt of how the field takes a date. */
interface Typing {
  hints?: DateHints;
  hintsRootId?: number;
  /** The format that the page's own error has named. */
  fromError?: DateFormat;
  /** The format of the page's language, while the field's text is in that. */
  assumed?: DateFormat;
  hasRefusedAssumed?: boolean;
  /** What was typed last. */
  texts: string[];
}

export const typingOf = statePerAttempt<Typing>(() => ({ texts: [] }));

export async function hintsOf(editing: Editing): Promise<DateHints> {
  const typing = typingOf(editing);
  const { root } = editing.field;
  // A field that was drawn anew has a new button.
  if (typing.hintsRootId !== root.id) typing.hints = await askPage(editing, 'hints', root);
  typing.hintsRootId = root.id;
  return typing.hints ?? { texts: [], language: '' };
}

/** The format that the field itself shows. It may leave the order in doubt. */
export function shownFormat(editing: Editing): DateFormat | undefined {
  const { placeholder, label, values } = editing.before;
  const { hints, fromError } = typingOf(editing);
  // A label or a help text may hold any date, so only a pattern counts there.
  const patterns = [label, ...(hints?.texts ?? [])].filter(formatOfPattern);
  return fromError ?? formatOf([placeholder, ...patterns, ...values]);
}

/** Whether nothing in the field itself shows how to write the day that is asked for. */
export function isInDoubt(editing: Editing): boolean {
  const format = shownFormat(editing);
  const isClear = ({ day, month }: Moment): boolean =>
    !day || (format !== undefined && (format.order !== 'year last' || day === month));
  return !askedIn(editing).every(isClear);
}

/** The field shows just what was typed, which says nothing of whether the page has understood it. */
export function isUntouched(editing: Editing): boolean {
  return isEqual(editing.field.values, typingOf(editing).texts);
}
