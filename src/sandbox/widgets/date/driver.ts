/** An input for a date, a time or a range. It is typed in its own format, or picked in its calendar. */

import { isEqual } from 'es-toolkit';
import { Editing } from '../../actions/fields/editing';
import { fieldOf } from '../../actions/fields/field';
import { isoOf, rangeSeparatorIn, splitRange } from '../../actions/fields/values/moments';
import { elementIn } from '../../actions/targets/element';
import { obstacleError } from '../../actions/targets/obstacles';
import type { Popup } from '../../in-page/protocol/fields';
import { pickIfOffered } from '../choice/driver';
import { CHOOSING, type Driver, type SetInner, type Strategy } from '../driver';
import { partValuesFor, textDriver, typeAndEnter, typeParts } from '../text/driver';
import { noteCalendar, pickInCalendar, pickingOf } from './calendar';
import { type DateFormat, formatOfLanguage, formatOfPattern, written } from './format';
import { holdsMoments, judge } from './judge';
import { DATE_WORDS } from './protocol';
import {
  askedIn,
  hintsOf,
  isInDoubt,
  isUntouched,
  shownClock,
  shownFormat,
  shownRangeSeparator,
  showsPattern,
  typingOf,
} from './state';

function textsIn(editing: Editing, format: DateFormat | undefined): string[] {
  const { values } = editing.before;
  const examples = values.length > 1 ? values : splitRange(values[0] ?? '');
  const clock = shownClock(editing);
  const texts = askedIn(editing).map(
    (moment, index) => written(moment, format, examples[index] ?? '', clock) ?? isoOf(moment),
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

/** Presses the field, and then its calendar's button if that has opened nothing. */
async function openPopup(editing: Editing): Promise<Popup> {
  const shown = editing.hasShownPopup ? await editing.popup() : undefined;
  let popup = shown?.layerIds.length ? shown : await editing.open();
  const { button } = await hintsOf(editing);
  if (!popup.isShown && button) {
    await editing.press(button);
    popup = await editing.popup();
  }
  if (popup.isShown) await noteCalendar(editing, askedIn(editing));
  return popup;
}

async function type(editing: Editing, texts: string[]): Promise<boolean> {
  const { field } = editing;
  const typing = typingOf(editing);
  if (isEqual(texts, typing.texts)) return false;
  typing.texts = texts;
  // Some pickers keep typed text on show, and never take it, unless they have been opened by a press.
  if (field.root.id !== field.id && !field.isDisabled && !editing.hasShownPopup)
    await editing.open();
  await typeParts(editing, texts);
  return true;
}

const typeAsGiven: Strategy = (editing) => type(editing, partValuesFor(editing));

/**
 * Where the field leaves its format in doubt, its calendar comes before the page's language. A date
 * that is given with the year last may be in the field's format already.
 */
async function typeInBestFormat(editing: Editing): Promise<boolean> {
  const { language } = await hintsOf(editing);
  const shown = shownFormat(editing);
  if (!isInDoubt(editing))
    return shown || shownClock(editing) || editing.before.values.some(Boolean)
      ? type(editing, textsIn(editing, shown))
      : type(editing, partValuesFor(editing));
  if (!editing.field.isDisabled) await openPopup(editing);
  if (pickingOf(editing).hasCalendar) return !shown && type(editing, textsIn(editing, undefined));
  const isYearLast = /^\d\d?[-/.] ?\d/.test(editing.entry.value);
  const assumed = isYearLast ? undefined : formatOfLanguage(language, shown);
  typingOf(editing).assumed = assumed;
  return type(editing, assumed ? textsIn(editing, assumed) : partValuesFor(editing));
}

/** Once a guess at the format has been refused. The page's error may name the right one. */
async function typeInOtherFormat(editing: Editing): Promise<boolean> {
  const typing = typingOf(editing);
  if (pickingOf(editing).hasCalendar || (shownFormat(editing) && !isInDoubt(editing))) return false;
  typing.fromError = formatOfPattern(editing.field.problem ?? '');
  const texts = textsIn(editing, typing.fromError);
  if (isEqual(texts, typing.texts)) return false;
  typing.hasRefusedAssumed = typing.assumed !== undefined && !typing.fromError;
  typing.assumed = undefined;
  return type(editing, texts);
}

async function typeAndConfirm(editing: Editing): Promise<boolean | void> {
  const { texts } = typingOf(editing);
  // Text that is still on show was not dropped for want of Enter.
  const wasDropped = texts.length > 0 && !isEqual(texts, editing.field.values);
  if (!wasDropped) return false;
  return editing.hasShownPopup ? typeParts(editing, texts, true) : typeAndEnter(editing, texts);
}

/** The page then writes the date into the field, in a format that need not be known. */
async function setNativeCalendar(editing: Editing, setInner: SetInner): Promise<boolean> {
  const { call, field } = editing;
  const [moment, end] = askedIn(editing);
  if (end || !moment.day || moment.hour !== undefined || field.isDisabled) return false;
  const input = (await hintsOf(editing)).nativeCalendar;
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
  const { button } = await hintsOf(editing);
  if (editing.field.takesText && !isPicker(editing) && !button) return false;
  const popup = await openPopup(editing);
  if (!popup.isShown && !editing.field.takesText)
    throw obstacleError(editing.field, { kind: 'read-only' });
  if (pickingOf(editing).hasFollowed && isUntouched(editing)) return true;
  if (await pickInCalendar(editing, askedIn(editing))) return true;
  return popup.isShown && pickIfOffered(editing);
}

/** Its label may be tied to it by nothing but its place, and its calendar may open only when it is pressed. */
async function ownsInput(editing: Editing): Promise<boolean> {
  const { field } = editing;
  const [{ day, hour } = {}] = askedIn(editing);
  if (field.type !== 'text' || field.isDisabled || (!day && hour === undefined)) return false;
  const { texts, button, nativeCalendar } = await hintsOf(editing);
  if ([field.label, ...texts].some(showsPattern)) return true;
  if (!day) return false;
  if (DATE_WORDS.test(field.label) || button || nativeCalendar) return true;
  if (editing.isFleeting || !Object.values(field.heard).includes(true)) return false;
  await openPopup(editing);
  return pickingOf(editing).hasCalendar === true;
}

export const dateDriver: Driver = {
  takes: CHOOSING,
  isLeft: true,
  redirect: textDriver.redirect,
  handOver(editing) {
    // Whatever is not plainly a date goes in as it was typed.
    if (!askedIn(editing).length) return 'text';
    // Some inputs change their type when they get the focus.
    const { holdsText, hasList, kind } = editing.field;
    return holdsText || hasList ? undefined : kind;
  },
  ownsInput,
  ownsPopup: async (editing) =>
    askedIn(editing).length > 0 && noteCalendar(editing, askedIn(editing)),
  isRight: (editing) =>
    holdsMoments(editing) && (!editing.field.takesText || textDriver.isRight(editing)),
  strategies({ field, entry }) {
    if (!field.takesText && !field.isDisabled) return [setNativeCalendar, pickInPopup];
    if (entry.isRestored) return [typeAsGiven, typeAndConfirm, pickInPopup];
    return [setNativeCalendar, typeInBestFormat, typeInOtherFormat, typeAndConfirm, pickInPopup];
  },
  judge,
  isSentAsTyped: (editing) => !pickingOf(editing).isPicked && !editing.hasShownOptions,
  entryFor: ({ values }) => ({ value: values.filter(Boolean).join(' ~ ') }),
};
