/** Sets a date, a time or a range by typing it in the field's format, or by using its calendar. */

import { isEqual } from 'es-toolkit';
import { Editing } from '../../actions/fields/editing';
import { fieldOf, hasListener } from '../../actions/fields/field';
import { isoOf, rangeSeparatorIn, splitRange } from '../../actions/fields/values/moments';
import { elementIn, idOf } from '../../actions/targets/element';
import { obstacleError } from '../../actions/targets/obstacles';
import type { Popup } from '../../in-page/protocol/fields';
import { pickIfOffered } from '../choice/driver';
import { CHOOSING, type Driver, type SetInner, type Strategy } from '../driver';
import { textDriver, typeAndEnter, typeParts } from '../text/driver';
import { partValuesFor } from '../text/part-values';
import { inspectCalendar, calendarStateOf } from './calendar';
import { type DateFormat, formatOfLanguage, formatOfPattern, formatMoment } from './format';
import { showsMoments, judge } from './judge';
import { pickInCalendar } from './pick';
import { DATE_WORDS } from './protocol';
import {
  requestedMoments,
  hintsOf,
  isDayInWords,
  isFormatAmbiguous,
  showsTypedText,
  shownClock,
  shownFormat,
  shownRangeSeparator,
  showsPattern,
  typingStateOf,
} from './state';

function formattedTexts(editing: Editing, format: DateFormat | undefined): string[] {
  const values = typingStateOf(editing).written ?? editing.before.values;
  const examples = values.length > 1 ? values : splitRange(values[0] ?? '');
  const clock = shownClock(editing);
  const texts = requestedMoments(editing).map(
    (moment, index) => formatMoment(moment, format, examples[index] ?? '', clock) ?? isoOf(moment),
  );
  const given = partValuesFor(editing);
  if (texts.length === given.length) return texts;
  // One input takes the whole range. If it shows no separator, the caller's is kept.
  const separator = shownRangeSeparator(editing) ?? rangeSeparatorIn(editing.entry.value);
  return separator && given.length === 1 ? [texts.join(separator)] : given;
}

function isPicker({ field, hasShownPopup }: Editing): boolean {
  return hasShownPopup || field.isCombobox || field.root.id !== field.id;
}

/** Clicks the field. If no popup opens, clicks its calendar button or a range's first input. */
async function openPopup(editing: Editing): Promise<Popup> {
  const shown = editing.hasShownPopup ? await editing.popup() : undefined;
  let popup = shown?.layerIds.length ? shown : await editing.open();
  const { button } = await hintsOf(editing);
  const opener = button ?? (editing.field.takesText ? undefined : editing.field.parts.at(0));
  if (!popup.isShown && opener) {
    await editing.press(opener);
    popup = await editing.popup();
  }
  if (popup.isShown) await inspectCalendar(editing, requestedMoments(editing));
  return popup;
}

async function type(editing: Editing, texts: string[]): Promise<boolean> {
  const { field } = editing;
  const typing = typingStateOf(editing);
  if (isEqual(texts, typing.texts)) return false;
  typing.texts = texts;
  // Some pickers show typed text but ignore it unless a click has opened them first.
  if (field.root.id !== field.id && !field.isDisabled && !editing.hasShownPopup)
    await editing.open();
  await typeParts(editing, texts);
  return true;
}

const typeAsGiven: Strategy = (editing) => type(editing, partValuesFor(editing));

/**
 * If the field's format is ambiguous, its calendar is trusted before the page's language. A date
 * given with the year last is typed as given, since it may already be in the field's format.
 */
async function typeInBestFormat(editing: Editing): Promise<boolean> {
  const { language } = await hintsOf(editing);
  const shown = shownFormat(editing);
  if (!isFormatAmbiguous(editing))
    return shown || shownClock(editing) || editing.before.values.some(Boolean)
      ? type(editing, formattedTexts(editing, shown))
      : type(editing, partValuesFor(editing));
  if (!editing.field.isDisabled) await openPopup(editing);
  if (calendarStateOf(editing).hasCalendar) {
    // A calendar may trap the focus, and the day is then picked in it.
    const canType = !shown && (await editing.ask('focus', idOf(editing.field)));
    return canType && type(editing, formattedTexts(editing, undefined));
  }
  const isYearLast = /^\d\d?[-/.] ?\d/.test(editing.entry.value);
  const assumed = isYearLast ? undefined : formatOfLanguage(language, shown);
  typingStateOf(editing).assumed = assumed;
  // A script is likelier to parse a date with the year first than one in words.
  const rewrites = assumed !== undefined || (hasListener(editing.field) && isDayInWords(editing));
  return type(editing, rewrites ? formattedTexts(editing, assumed) : partValuesFor(editing));
}

/** Runs after a guessed format was refused. The page's error may name the right format. */
async function typeInOtherFormat(editing: Editing): Promise<boolean> {
  const typing = typingStateOf(editing);
  if (calendarStateOf(editing).hasCalendar || (shownFormat(editing) && !isFormatAmbiguous(editing)))
    return false;
  typing.fromError = formatOfPattern(editing.field.problem ?? '');
  const formatted = formattedTexts(editing, typing.fromError);
  const triesWords = isEqual(formatted, typing.texts) && isDayInWords(editing) && !typing.fromError;
  const texts = triesWords ? partValuesFor(editing) : formatted;
  if (isEqual(texts, typing.texts)) return false;
  typing.hasRefusedAssumed = typing.assumed !== undefined && !typing.fromError;
  typing.assumed = undefined;
  return type(editing, texts);
}

async function typeAndConfirm(editing: Editing): Promise<boolean | void> {
  const { texts } = typingStateOf(editing);
  // Enter helps only if the field has dropped the typed text.
  const wasDropped = texts.length > 0 && !isEqual(texts, editing.field.values);
  if (!wasDropped) return false;
  return editing.hasShownPopup ? typeParts(editing, texts, true) : typeAndEnter(editing, texts);
}

/** Sets the native date input that serves as the calendar. The page formats the date itself. */
async function setNativeCalendar(editing: Editing, setInner: SetInner): Promise<boolean> {
  const { call, field } = editing;
  const [moment, end] = requestedMoments(editing);
  if (end || !moment.day || moment.hour !== undefined || field.isDisabled) return false;
  const input = (await hintsOf(editing)).nativeCalendar;
  if (!input) return false;
  const calendar = await fieldOf(
    call,
    elementIn(field.frame, { ...input, role: 'textbox', name: field.name }),
  );
  const { report } = await setInner(calendar, { value: isoOf(moment), mode: 'text' });
  await editing.reread();
  calendarStateOf(editing).isPicked =
    report.state === 'accepted' && !isEqual(editing.field.values, field.values);
  return true;
}

/** A popup that lists times or days is treated as an ordinary drop-down. */
async function pickInPopup(editing: Editing, setInner: SetInner): Promise<boolean | void> {
  const { button } = await hintsOf(editing);
  if (editing.field.takesText && !isPicker(editing) && !button) return false;
  const popup = await openPopup(editing);
  if (!popup.isShown && !editing.field.takesText)
    throw obstacleError(editing.field, { kind: 'read-only' });
  if (calendarStateOf(editing).followedTyping && showsTypedText(editing)) return true;
  if (await pickInCalendar(editing, requestedMoments(editing), setInner)) return true;
  return popup.isShown && pickIfOffered(editing);
}

/** A pick that went wrong has at least shown how the field writes its value. */
async function typeAsWritten(editing: Editing): Promise<boolean> {
  const state = calendarStateOf(editing);
  if (!state.isPicked || editing.isAsBefore) return false;
  typingStateOf(editing).written = editing.field.values;
  if (isFormatAmbiguous(editing)) return false;
  const isTyped = await type(editing, formattedTexts(editing, shownFormat(editing)));
  state.isPicked = !isTyped;
  return isTyped;
}

/** An input mask may ignore the Delete key. */
async function clear(editing: Editing): Promise<void> {
  const { field } = editing;
  for (const input of field.parts.length ? field.parts : [field]) {
    const { isEmpty } = await editing.startWriting(input);
    if (!isEmpty) await editing.key('Backspace');
  }
  await editing.leave();
}

/** An input mask may garble the typed date, and send the calendar to a year too far to come back from. */
async function undoTypingAndPick(editing: Editing, setInner: SetInner): Promise<boolean | void> {
  const state = calendarStateOf(editing);
  const isUntouched = editing.isAsBefore && !editing.entry.isRestored;
  // A calendar that shows a garbled year is not recognised as one.
  const mayHaveCalendar = state.hasCalendar || (editing.hasShownPopup && editing.entry.isRestored);
  if (!mayHaveCalendar || state.isPicked || isUntouched) return false;
  state.miss = undefined;
  await typeParts(editing, editing.before.values);
  await editing.leave();
  await editing.reread();
  // The mask may garble the old date too, and when a field is put back, that date is the garbled one.
  if (editing.entry.isRestored || !editing.isAsBefore) await clear(editing);
  await pickInPopup(editing, setInner);
}

/**
 * Catches date fields that the markup does not reveal: the label may merely stand beside the input,
 * and the calendar may open only on a click.
 */
async function ownsInput(editing: Editing): Promise<boolean> {
  const { field } = editing;
  const [{ day, hour } = {}] = requestedMoments(editing);
  if (field.type !== 'text' || field.isDisabled || (!day && hour === undefined)) return false;
  const { texts, button, nativeCalendar } = await hintsOf(editing);
  if ([field.label, ...texts].some(showsPattern)) return true;
  if (!day) return false;
  if (DATE_WORDS.test(field.label) || button || nativeCalendar) return true;
  if (editing.closesOnBlur || !hasListener(field)) return false;
  await openPopup(editing);
  return calendarStateOf(editing).hasCalendar === true;
}

export const dateDriver: Driver = {
  takes: CHOOSING,
  commitsOnBlur: true,
  redirect: textDriver.redirect,
  handOver(editing) {
    // A value that is not an unambiguous date or time is typed as given.
    if (!requestedMoments(editing).length) return 'text';
    // Some inputs change their type when they get the focus.
    const { hasTextValue, hasList, kind } = editing.field;
    return hasTextValue || hasList ? undefined : kind;
  },
  ownsInput,
  ownsPopup: async (editing) =>
    requestedMoments(editing).length > 0 && inspectCalendar(editing, requestedMoments(editing)),
  isRight: (editing) =>
    showsMoments(editing) && (!editing.field.takesText || textDriver.isRight(editing)),
  strategies({ field, entry }) {
    if (!field.takesText && !field.isDisabled) return [setNativeCalendar, pickInPopup];
    if (entry.isRestored) return [typeAsGiven, typeAndConfirm, pickInPopup, undoTypingAndPick];
    return [
      setNativeCalendar,
      typeInBestFormat,
      typeInOtherFormat,
      typeAndConfirm,
      pickInPopup,
      typeAsWritten,
      undoTypingAndPick,
    ];
  },
  judge,
  isSentAsTyped: (editing) => !calendarStateOf(editing).isPicked && !editing.hasShownOptions,
  entryFor: ({ values }) => ({ value: values.filter(Boolean).join(' ~ ') }),
};
