/**
 * Sets a date or a time that has one spin button per unit. Each unit is identified by its maximum.
 */

import { chunk } from 'es-toolkit';
import { AgentError } from '../../../shared/text/errors';
import { text } from '../../../shared/text/text';
import { Editing } from '../../actions/fields/editing';
import { type Field, ACCEPTED, refused, shownValue } from '../../actions/fields/field';
import { namedPartOf } from '../../actions/fields/parts';
import { plainDigits } from '../../actions/fields/values/digits';
import {
  isoOf,
  isSameMoment,
  type Moment,
  momentsIn,
  padded,
  type Unit,
  UNITS,
} from '../../actions/fields/values/moments';
import { idOf } from '../../actions/targets/element';
import { obstacleError } from '../../actions/targets/obstacles';
import type { FieldPart } from '../../in-page/protocol/fields';
import { named } from '../../snapshot/naming';
import { CHOOSING, type Driver, type Strategy } from '../driver';

const PERIOD = /^([ap]\.? ?m\.?|aa|[上下]午)/i;
const AFTERNOON = /^(p|下午)/i;

type Segments = Partial<Record<Unit | 'period', FieldPart>>;

function unitsThatFit({ max = 0, value, label }: FieldPart, hasDate: boolean): (Unit | 'period')[] {
  if (PERIOD.test(value) || /meridiem|am\/pm/i.test(label) || max <= 1) return ['period'];
  if (max > 999) return ['year'];
  if (max === 59) return ['minute', 'second'];
  if (max >= 28) return ['day'];
  return max <= 12 && hasDate ? ['month', 'hour'] : ['hour'];
}

/** Returns one set of segments, or two for a range. */
function segmentsIn(parts: FieldPart[]): Segments[] {
  const years = parts.filter(({ max = 0 }) => max > 999).length;
  const halves = chunk(parts, Math.ceil(parts.length / Math.max(1, years)));
  return halves.map((half) => {
    const segments: Segments = {};
    for (const part of half) {
      const unit = unitsThatFit(part, years > 0).find((each) => !segments[each]);
      if (unit) segments[unit] = part;
    }
    return segments;
  });
}

function momentsInSegments(parts: FieldPart[]): Moment[] {
  return segmentsIn(parts).map((segments) => {
    const moment: Moment = {};
    for (const unit of UNITS) {
      const [digits] = /\d+/.exec(plainDigits(segments[unit]?.value ?? '')) ?? [];
      if (digits) moment[unit] = Number(digits);
    }
    if (segments.period && moment.hour !== undefined)
      moment.hour = (moment.hour % 12) + (AFTERNOON.test(segments.period.value) ? 12 : 0);
    return moment;
  });
}

async function setPeriod(editing: Editing, period: FieldPart, isAfternoon: boolean): Promise<void> {
  await editing.ask('focus', idOf(period));
  for (let presses = 0; presses < 2; presses++) {
    await editing.key('ArrowUp');
    await editing.reread();
    const now = editing.field.parts.find(({ id }) => id === period.id);
    if (AFTERNOON.test(now?.value ?? '') === isAfternoon) return;
  }
}

function requestedMoments({ entry, field }: Editing): Moment[] {
  const moments = momentsIn(entry.value);
  if (moments || !entry.value) return moments ?? [];
  throw new AgentError(
    text`${named(field)} takes a date as 2031-03-24, a time as 17:30, and a range as '2031-03-24 ~ 2031-04-10'.`,
  );
}

async function typeSegments(editing: Editing): Promise<void> {
  const moments = requestedMoments(editing);
  const { field, call } = editing;
  const { keyboard } = call.tab.page;
  if (field.isDisabled) throw obstacleError(field, { kind: 'disabled' });
  if (!editing.hasShownPopup) await editing.ask('noteShown');
  for (const [index, segments] of segmentsIn(field.parts).entries()) {
    const moment = moments[index];
    for (const unit of UNITS) {
      const part = segments[unit];
      const shown = momentsInSegments(field.parts)[index][unit];
      if (!part || (moment && shown === (moment[unit] ?? 0))) continue;
      await editing.ask('focus', idOf(part));
      await editing.settle();
      if (field.takesText) await editing.startWriting(part);
      const number = moment?.[unit] ?? 0;
      const onClock = unit === 'hour' && segments.period ? number % 12 || 12 : number;
      if (moment) await keyboard.type(padded(onClock));
      else for (const key of Array(part.value.length).fill('Backspace')) await keyboard.press(key);
    }
    if (segments.period && moment)
      await setPeriod(editing, segments.period, (moment.hour ?? 0) >= 12);
  }
  // The focus may have opened a popup, which must be closed when the field is left.
  await editing.popup();
  editing.isSettled = false;
}

/** A second pass, since setting one unit may change another: a short month lowers the 31st. */
const correctSegments: Strategy = (editing) => typeSegments(editing);

function valueOf({ parts }: Field): string {
  return momentsInSegments(parts).map(isoOf).filter(Boolean).join(' ~ ');
}

function showsMoments(editing: Editing): boolean {
  const asked = requestedMoments(editing);
  const shown = momentsInSegments(editing.field.parts);
  if (!asked.length) return !editing.field.values.some((value) => /\d/.test(value));
  return (
    asked.length === shown.length &&
    asked.every((moment, index) => isSameMoment(moment, shown[index]))
  );
}

export const segmentsDriver: Driver = {
  takes: CHOOSING,
  commitsOnBlur: true,
  redirect: async (call, field, entry) =>
    /^\d+$/.test(entry.value) ? [await namedPartOf(call, field), entry] : undefined,
  isSentAsTyped: () => true,
  isRight: showsMoments,
  strategies: () => [typeSegments, correctSegments],
  judge(editing) {
    const shown = valueOf(editing.field);
    const { value } = editing.entry;
    if (shown === value) return ACCEPTED;
    if (showsMoments(editing))
      return { state: 'accepted', words: text`stores it as ${shownValue(shown)}.` };
    return refused(text`kept ${shownValue(shown)}, not ${shownValue(value)}.`);
  },
  entryFor: (field) => ({ value: valueOf(field) }),
};
