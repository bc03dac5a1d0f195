/** An input for a date, a time or a range. It is typed in its own format, or picked in its calendar. */

import { isEqual } from 'es-toolkit';
import { text } from '../../../shared/text/text';
import { Editing } from '../../actions/fields/editing';
import { fieldOf, HELD, refused, type Report, shownValue } from '../../actions/fields/field';
import {
  isoOf,
  isSameMoment,
  type Moment,
  momentsIn,
  readingsOf,
  splitRange,
} from '../../actions/fields/values/moments';
import { likenessOf } from '../../actions/fields/values/same-value';
import { elementIn } from '../../actions/targets/element';
import { obstacleError } from '../../actions/targets/obstacles';
import { pickIfOffered } from '../choice/driver';
import { CHOOSING, type Driver, type SetInner, type Strategy } from '../driver';
import { partValuesFor, textDriver, typeParts } from '../text/driver';
import { askPage, pickInCalendar, pickingOf } from './calendar';
import { type DateFormat, formatOf, meaningOf, written } from './format';

function askedIn({ entry }: Editing): Moment[] {
  return (entry.isSecret ? undefined : momentsIn(entry.value)) ?? [];
}

function formatOfField({ before }: Editing): DateFormat | undefined {
  // A label may hold any date, so only a pattern counts there.
  const label = /yyyy/i.test(before.label) ? before.label : '';
  return formatOf([before.placeholder, label, ...before.values]);
}

/** In the field's own format where that is known, and else with the year first. */
function ownTextsFor(editing: Editing): string[] {
  const given = partValuesFor(editing);
  const moments = askedIn(editing);
  if (moments.length !== given.length) return given;
  const format = formatOfField(editing);
  return moments.map(
    (moment, index) => written(moment, format, editing.before.values[index] ?? '') ?? isoOf(moment),
  );
}

function isPicker({ field, hasShownPopup }: Editing): boolean {
  return hasShownPopup || field.isCombobox || field.root.id !== field.id;
}

/** Some pickers keep typed text on show, and never take it, unless they have been opened by a press. */
async function pressAndType(editing: Editing, texts: string[]): Promise<void> {
  const { field } = editing;
  if (field.root.id !== field.id && !field.isDisabled && !editing.hasShownPopup)
    await editing.open();
  await typeParts(editing, texts);
}

const typeAsGiven: Strategy = (editing) => pressAndType(editing, partValuesFor(editing));

const typeInOwnFormat: Strategy = async (editing) => {
  const texts = ownTextsFor(editing);
  return !isEqual(texts, partValuesFor(editing)) && pressAndType(editing, texts);
};

const typeAndConfirm: Strategy = async (editing) =>
  editing.hasShownPopup && typeParts(editing, ownTextsFor(editing), true);

/** The page then writes the date into the field, in a format that need not be known. */
async function setNativeCalendar(editing: Editing, setInner: SetInner): Promise<boolean> {
  const { call, field } = editing;
  const [moment, end] = askedIn(editing);
  if (end || !moment.day || moment.hour !== undefined || field.isDisabled) return false;
  const input = await askPage(editing, 'nativeCalendar', field.root);
  if (!input) return false;
  const calendar = await fieldOf(
    call,
    elementIn(field.frame, { ...input, role: 'textbox', name: field.name }),
  );
  const { report } = await setInner(calendar, { value: isoOf(moment), manner: 'text' });
  await editing.reread();
  pickingOf(editing).isPicked =
    report.state === 'held' && !isEqual(editing.field.values, field.values);
  return true;
}

/** A list of times or of days is a drop-down like any other. */
async function pickInPopup(editing: Editing): Promise<boolean | void> {
  if (editing.field.takesText && !isPicker(editing)) return false;
  const popup = await editing.open();
  if (!popup.isShown && !editing.field.takesText)
    throw obstacleError(editing.field, { kind: 'read-only' });
  if (await pickInCalendar(editing, askedIn(editing))) return true;
  return popup.isShown && pickIfOffered(editing);
}

function holdsMoments(editing: Editing): boolean {
  const { values } = editing.field;
  const asked = askedIn(editing);
  const texts = values.length > 1 ? values : splitRange(values[0] ?? '');
  const format = formatOfField(editing);
  const meansIt = (words: string, moment: Moment): boolean => {
    // What the page has written for a picked date is that date, whichever way round.
    const meanings = pickingOf(editing).isPicked ? readingsOf(words) : [meaningOf(words, format)];
    return meanings.some((meaning) => meaning && isSameMoment(moment, meaning));
  };
  return (
    asked.length === texts.length && asked.every((moment, index) => meansIt(texts[index], moment))
  );
}

function judge(editing: Editing): Report {
  const { field, entry, before } = editing;
  const held = field.values.filter(Boolean).join(' ~ ');
  const format = formatOfField(editing);
  const isYearLast = format !== undefined && format.order !== 'year first';
  if (holdsMoments(editing) || (!isYearLast && likenessOf(entry.value, held) !== 'changed'))
    return held === entry.value
      ? HELD
      : { state: 'held', words: text`stores it as ${shownValue(held)}.` };
  const { miss } = pickingOf(editing);
  if (miss) return refused(miss);
  if (format?.order === 'year last')
    return refused(
      text`writes dates like ${shownValue(before.values.find(Boolean) ?? before.placeholder)}, and does not show whether the day or the month comes first. Give the date as the field would write it.`,
    );
  return refused(text`kept ${shownValue(held)}, not ${shownValue(entry.value)}.`);
}

export const dateDriver: Driver = {
  takes: CHOOSING,
  isLeft: true,
  redirect: textDriver.redirect,
  handOver(editing) {
    // Whatever is not plainly a date goes in as it was typed.
    if (!askedIn(editing).length) return 'text';
    return /^(text|date|choice|lookup)$/.test(editing.field.kind) ? undefined : editing.field.kind;
  },
  async ownsPopup(editing) {
    if (!askedIn(editing).length) return false;
    const calendar = await askPage(editing, 'calendar', editing.field.root);
    return calendar !== undefined && calendar.months.length + calendar.columns.length > 0;
  },
  isRight: (editing) =>
    holdsMoments(editing) && (!editing.field.takesText || textDriver.isRight(editing)),
  strategies(editing) {
    const { field, before } = editing;
    if (!field.takesText && !field.isDisabled) return [setNativeCalendar, pickInPopup];
    const hasOwnFormat =
      formatOfField(editing) !== undefined ||
      (before.root.id !== before.id && before.values.some(Boolean));
    const typing = hasOwnFormat ? [typeInOwnFormat, typeAsGiven] : [typeAsGiven, typeInOwnFormat];
    return [setNativeCalendar, ...typing, typeAndConfirm, pickInPopup];
  },
  judge,
  isSentAsTyped: (editing) => !pickingOf(editing).isPicked && !editing.hasShownOptions,
  entryFor: ({ values }) => ({ value: values.filter(Boolean).join(' ~ ') }),
};
