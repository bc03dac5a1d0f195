/** Dates, times and ranges that the page draws: typed, set unit by unit, or picked in a calendar. */

import { isEqual } from 'es-toolkit';
import { AgentError } from '../../../../shared/text/errors';
import { text } from '../../../../shared/text/text';
import { named } from '../../../snapshot/naming';
import { obstacleError } from '../../targets/obstacles';
import { Editing, type Kind, type Way } from '../editing';
import { HELD, refused, shownValue } from '../field';
import {
  inFormOf,
  isoOf,
  isSameMoment,
  type Moment,
  momentsIn,
  readingsOf,
  splitRange,
} from '../values/moments';
import { likenessOf } from '../values/same-value';
import { pickInCalendar } from './calendar';
import { pickIfOffered } from './choice';
import { momentsInSegments, setSegments } from './segments';
import { partValuesFor, TEXT, typeParts } from './text';

function askedIn({ entry, field }: Editing): Moment[] {
  const moments = momentsIn(entry.value);
  if (moments || !entry.value) return moments ?? [];
  throw new AgentError(
    text`${named(field)} takes a date as 2031-03-24, a time as 17:30, and a range as '2031-03-24 ~ 2031-04-10'.`,
  );
}

/** What the agent wrote, unless the field shows that it has a form of its own. */
function textsFor(editing: Editing, inOwnForm: boolean): string[] {
  const { before } = editing;
  const given = partValuesFor(editing);
  const moments = askedIn(editing);
  if (!inOwnForm || moments.length !== given.length) return given;
  return moments.map(
    (moment, index) =>
      inFormOf(moment, before.placeholder, before.values[index] ?? '') ?? isoOf(moment),
  );
}

/** A plain input gets what was asked, letter for letter. */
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

const type: Way = (editing) => pressAndType(editing, textsFor(editing, false));

const typeSegments: Way = (editing) => setSegments(editing, askedIn(editing));

/** One unit may have changed another, as a month does the 31st. */
const correctSegments: Way = (editing) => setSegments(editing, askedIn(editing));

const typeInOwnForm: Way = async (editing) => {
  const texts = textsFor(editing, true);
  return !isEqual(texts, textsFor(editing, false)) && pressAndType(editing, texts);
};

const typeAndConfirm: Way = async (editing) =>
  editing.hasShownPopup && typeParts(editing, textsFor(editing, true), true);

/** A list of times or of days is a drop-down like any other. */
async function pickInPopup(editing: Editing): Promise<boolean | void> {
  if (editing.field.takesText && !isPicker(editing)) return false;
  const popup = await editing.open();
  if (!popup.isShown && !editing.field.takesText)
    throw obstacleError(editing.field, { kind: 'read-only' });
  if (await pickInCalendar(editing, askedIn(editing))) return true;
  return popup.isShown && pickIfOffered(editing);
}

function heldIn({ field, before, picked }: Editing): Moment[][] {
  if (field.kind === 'segments') return momentsInSegments(field.parts).map((moment) => [moment]);
  const texts = field.values.length > 1 ? field.values : splitRange(field.values[0]);
  return texts.map(readingsOf).map((readings) => {
    if (readings.length < 2 || picked.size) return readings;
    // The day and the month could be either way round, unless the field has said which is first.
    const [first] = /^[dm](?=.*yy)/i.exec(before.placeholder) ?? [];
    return first ? [readings[/m/i.test(first) ? 0 : 1]] : [];
  });
}

function holdsMoments(editing: Editing): boolean {
  const [asked, held] = [askedIn(editing), heldIn(editing)];
  if (!asked.length) return !editing.field.values.some((value) => /\d/.test(value));
  return (
    asked.length === held.length &&
    asked.every((moment, index) => held[index].some((reading) => isSameMoment(moment, reading)))
  );
}

export const DATE: Kind = {
  isLeft: true,
  isRight: (editing) =>
    editing.field.takesText && editing.field.kind === 'text'
      ? TEXT.isRight(editing)
      : holdsMoments(editing),
  ways({ field, before }) {
    if (field.kind === 'segments') return [typeSegments, correctSegments];
    const hasOwnForm =
      /yy/i.test(before.placeholder) ||
      (before.root.id !== before.id && before.values.some(Boolean));
    const typing = hasOwnForm ? [typeInOwnForm, type] : [type, typeInOwnForm];
    return field.takesText || field.isDisabled
      ? [...typing, typeAndConfirm, pickInPopup]
      : [pickInPopup];
  },
  judge(editing) {
    const { field, entry, miss } = editing;
    const shown =
      field.kind === 'segments' ? momentsInSegments(field.parts).map(isoOf) : field.values;
    const held = shown.filter(Boolean).join(' ~ ');
    if (held === entry.value) return HELD;
    if (holdsMoments(editing) || likenessOf(entry.value, held) !== 'changed')
      return { state: 'held', words: text`stores it as ${shownValue(held)}.` };
    return refused(miss ?? text`kept ${shownValue(held)}, not ${shownValue(entry.value)}.`);
  },
  entryFor: ({ kind, parts, values }) => ({
    value: (kind === 'segments' ? momentsInSegments(parts).map(isoOf) : values)
      .filter(Boolean)
      .join(' ~ '),
  }),
};
