/** Compares what a date field shows with what was asked for. */

import { text } from '../../../shared/text/text';
import type { Editing } from '../../actions/fields/editing';
import {
  ACCEPTED,
  hasListener,
  refused,
  type Report,
  shownValue,
  unread,
} from '../../actions/fields/field';
import {
  isSameMoment,
  type Moment,
  monthBeforeYearIn,
  readingsOf,
  splitRange,
} from '../../actions/fields/values/moments';
import { likenessOf } from '../../actions/fields/values/same-value';
import { calendarStateOf } from './calendar';
import { parseMoment, withCentury } from './format';
import {
  requestedMoments,
  isDayInWords,
  isFormatAmbiguous,
  showsTypedText,
  shownFormat,
  typingStateOf,
} from './state';

export function showsMoments(editing: Editing): boolean {
  const { values } = editing.field;
  const asked = requestedMoments(editing);
  const texts = values.length > 1 ? values : splitRange(values[0] ?? '');
  const { assumed, texts: typed } = typingStateOf(editing);
  const isRewritten =
    /^\d{4}/.test(typed[0] ?? '') && !showsTypedText(editing) && !editing.isAsBefore;
  // If the page formatted a date that it cannot have misread, either order of day and month counts.
  const isFormattedByPage =
    calendarStateOf(editing).isPicked || (isRewritten && isFormatAmbiguous(editing));
  const standsFor = (words: string, moment: Moment): boolean => {
    const month = moment.day ? undefined : monthBeforeYearIn(words);
    if (month) return isSameMoment(moment, month);
    const full = withCentury(words, moment);
    const meanings = isFormattedByPage
      ? readingsOf(full)
      : [parseMoment(full, assumed ?? shownFormat(editing))];
    return meanings.some((meaning) => meaning && isSameMoment(moment, meaning));
  };
  return (
    asked.length === texts.length && asked.every((moment, index) => standsFor(texts[index], moment))
  );
}

/** Nothing shows that the page's script has understood a date that was given in words. */
function mayBeUnparsed(editing: Editing): boolean {
  const hasFormat = typingStateOf(editing).assumed ?? shownFormat(editing);
  return (
    !hasFormat && hasListener(editing.field) && isDayInWords(editing) && showsTypedText(editing)
  );
}

function judgeShown(editing: Editing, shown: string): Report {
  const { isPicked, hasCalendar, followedTyping, miss } = calendarStateOf(editing);
  if (hasCalendar && !isPicked && !followedTyping && isFormatAmbiguous(editing))
    return refused(miss ?? text`shows the typed date, but its calendar did not follow it.`);
  if (typingStateOf(editing).hasRefusedAssumed && showsTypedText(editing))
    return unread(
      text`refused the date as the page's language writes it, and shows ${shownValue(shown)} as typed, so it could not be read back.`,
    );
  if (!hasCalendar && mayBeUnparsed(editing))
    return unread(
      text`shows no date format, and has kept ${shownValue(shown)} as typed, so it could not be read back.`,
    );
  return shown === editing.entry.value
    ? ACCEPTED
    : { state: 'accepted', words: text`stores it as ${shownValue(shown)}.` };
}

export function judge(editing: Editing): Report {
  const { field, entry, before } = editing;
  const shown = field.values.filter(Boolean).join(' ~ ');
  if (entry.isRestored && shown === entry.value) return ACCEPTED;
  const format = typingStateOf(editing).assumed ?? shownFormat(editing);
  const isYearLast = format !== undefined && format.order !== 'year first';
  if (showsMoments(editing) || (!isYearLast && likenessOf(entry.value, shown) !== 'changed'))
    return judgeShown(editing, shown);
  const { miss, isPicked } = calendarStateOf(editing);
  if (miss) return refused(miss);
  if (format?.order === 'year last' && !isPicked)
    return refused(
      text`writes dates like ${shownValue(before.values.find(Boolean) ?? before.placeholder)}, and does not show whether the day or the month comes first. Give the date as the field would write it.`,
    );
  return refused(text`kept ${shownValue(shown)}, not ${shownValue(entry.value)}.`);
}
