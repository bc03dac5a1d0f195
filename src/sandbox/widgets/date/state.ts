/** What an attempt knows of the date that is asked for, and of the field's format. */

import { isEqual } from 'es-toolkit';
import type { Editing } from '../../actions/fields/editing';
import {
  type Moment,
  momentsIn,
  rangeSeparatorIn,
  splitRange,
} from '../../actions/fields/values/moments';
import { statePerAttempt } from '../driver';
import { askPage } from './calendar';
import { type ClockFormat, clockFormatOf, isClockPattern } from './clock';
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

export function showsPattern(words: string): boolean {
  return formatOfPattern(words) !== undefined || isClockPattern(words);
}

/** The texts that may show the field's format, the most reliable first. */
function formatSamples(editing: Editing): string[] {
  const { placeholder, label, values } = editing.before;
  // A label or a help text may mention any date, so only a pattern counts there.
  const patterns = [label, ...(typingOf(editing).hints?.texts ?? [])].filter(showsPattern);
  return [placeholder, ...patterns, ...values];
}

/** The date format that the field itself shows. The order of day and month may still be ambiguous. */
export function shownFormat(editing: Editing): DateFormat | undefined {
  return typingOf(editing).fromError ?? formatOf(formatSamples(editing));
}

export function shownClock(editing: Editing): ClockFormat | undefined {
  return clockFormatOf(formatSamples(editing));
}

/** For an input that takes a whole range: what it shows between the two ends. */
export function shownRangeSeparator(editing: Editing): string | undefined {
  const isEnd = (words: string): boolean => Boolean(formatOf([words]) ?? clockFormatOf([words]));
  const range = formatSamples(editing).find((words) => splitRange(words).filter(isEnd).length > 1);
  return range && rangeSeparatorIn(range);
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
