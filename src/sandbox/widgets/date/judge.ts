/** Compares what a date field shows with what was asked for. */

import { text } from '../../../shared/text/text';
import type { Editing } from '../../actions/fields/editing';
import { HELD, refused, type Report, shownValue, unread } from '../../actions/fields/field';
import {
  isSameMoment,
  type Moment,
  readingsOf,
  splitRange,
} from '../../actions/fields/values/moments';
import { likenessOf } from '../../actions/fields/values/same-value';
import { pickingOf } from './calendar';
import { meaningOf, withCentury } from './format';
import { askedIn, isInDoubt, isUntouched, shownFormat, typingOf } from './state';

export function holdsMoments(editing: Editing): boolean {
  const { values } = editing.field;
  const asked = askedIn(editing);
  const texts = values.length > 1 ? values : splitRange(values[0] ?? '');
  const { assumed, texts: typed } = typingOf(editing);
  const isRewritten = /^\d{4}/.test(typed[0] ?? '') && !isUntouched(editing) && !editing.isAsBefore;
  // What the page has written for a date that it cannot have mistaken is that date, whichever way round.
  const isPagesOwn = pickingOf(editing).isPicked || (isRewritten && isInDoubt(editing));
  const meansIt = (words: string, moment: Moment): boolean => {
    const full = withCentury(words, moment);
    const meanings = isPagesOwn
      ? readingsOf(full)
      : [meaningOf(full, assumed ?? shownFormat(editing))];
    return meanings.some((meaning) => meaning && isSameMoment(moment, meaning));
  };
  return (
    asked.length === texts.length && asked.every((moment, index) => meansIt(texts[index], moment))
  );
}

function judgeShown(editing: Editing, held: string): Report {
  const { isPicked, hasCalendar, hasFollowed, miss } = pickingOf(editing);
  if (hasCalendar && !isPicked && !hasFollowed && isInDoubt(editing))
    return refused(miss ?? text`shows the typed date, but its calendar did not follow it.`);
  if (typingOf(editing).hasRefusedAssumed && isUntouched(editing))
    return unread(
      text`refused the date as the page's language writes it, and shows ${shownValue(held)} as typed, so it could not be read back.`,
    );
  return held === editing.entry.value
    ? HELD
    : { state: 'held', words: text`stores it as ${shownValue(held)}.` };
}

export function judge(editing: Editing): Report {
  const { field, entry, before } = editing;
  const held = field.values.filter(Boolean).join(' ~ ');
  if (entry.isRestored && held === entry.value) return HELD;
  const format = typingOf(editing).assumed ?? shownFormat(editing);
  const isYearLast = format !== undefined && format.order !== 'year first';
  if (holdsMoments(editing) || (!isYearLast && likenessOf(entry.value, held) !== 'changed'))
    return judgeShown(editing, held);
  const { miss, isPicked } = pickingOf(editing);
  if (miss) return refused(miss);
  if (format?.order === 'year last' && !isPicked)
    return refused(
      text`writes dates like ${shownValue(before.values.find(Boolean) ?? before.placeholder)}, and does not show whether the day or the month comes first. Give the date as the field would write it.`,
    );
  return refused(text`kept ${shownValue(held)}, not ${shownValue(entry.value)}.`);
}
