/** What an attempt knows about the requested date and the field's format. */

import { isEqual } from 'es-toolkit';
import type { Editing } from '../../actions/fields/editing';
import { type Moment, momentsIn, rangeSeparatorIn } from '../../actions/fields/values/moments';
import { statePerAttempt } from '../driver';
import { askPage } from './calendar';
import { type ClockFormat, clockFormatOf, isClockPattern } from './clock';
import { type DateFormat, formatOf, formatOfPattern } from './format';
import type { DateHints } from './protocol';

export function requestedMoments({ entry }: Editing): Moment[] {
  return (entry.isSecret ? undefined : momentsIn(entry.value)) ?? [];
}

/** As in `4 Mar 2031` or `2031年3月4日`. */
export function isDayInWords(editing: Editing): boolean {
  const hasDay = requestedMoments(editing).some(({ day }) => day);
  return hasDay && /\p{L}{3}|年/u.test(editing.entry.value);
}

interface TypingState {
  hints?: DateHints;
  hintsRootId?: number;
  /** The format named in the page's error message. */
  fromError?: DateFormat;
  /** The format of the page's language, if the text was last typed in it. */
  assumed?: DateFormat;
  hasRefusedAssumed?: boolean;
  /** What the page itself wrote into the field after a pick, which shows its format. */
  written?: string[];
  /** What was typed last. */
  texts: string[];
}

export const typingStateOf = statePerAttempt<TypingState>(() => ({ texts: [] }));

export async function hintsOf(editing: Editing): Promise<DateHints> {
  const typing = typingStateOf(editing);
  const { root } = editing.field;
  // A re-rendered field has a new button, so the cached hints are stale.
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
  const patterns = [label, ...(typingStateOf(editing).hints?.texts ?? [])].filter(showsPattern);
  return [placeholder, ...patterns, ...values, ...(typingStateOf(editing).written ?? [])];
}

/** The date format that the field itself shows. The order of day and month may still be ambiguous. */
export function shownFormat(editing: Editing): DateFormat | undefined {
  return typingStateOf(editing).fromError ?? formatOf(formatSamples(editing));
}

export function shownClock(editing: Editing): ClockFormat | undefined {
  return clockFormatOf(formatSamples(editing));
}

/** For an input that takes a whole range: what it shows between the two ends. */
export function shownRangeSeparator(editing: Editing): string | undefined {
  const isEnd = (words: string): boolean => Boolean(formatOf([words]) ?? clockFormatOf([words]));
  return formatSamples(editing)
    .map((words) => rangeSeparatorIn(words, isEnd))
    .find(Boolean);
}

/** Whether the field itself leaves it unclear how to write the requested day. */
export function isFormatAmbiguous(editing: Editing): boolean {
  const format = shownFormat(editing);
  const isClear = ({ day, month }: Moment): boolean =>
    !day || (format !== undefined && (format.order !== 'year last' || day === month));
  return !requestedMoments(editing).every(isClear);
}

/** The field shows exactly what was typed, which does not prove that the page parsed it. */
export function showsTypedText(editing: Editing): boolean {
  return isEqual(editing.field.values, typingStateOf(editing).texts);
}
