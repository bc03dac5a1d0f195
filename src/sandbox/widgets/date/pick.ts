/** Picks a date, a time or a range in a field's popup. */

import { text } from '../../../shared/text/text';
import type { Editing } from '../../actions/fields/editing';
import { fieldOf } from '../../actions/fields/field';
import { isoOf, type Moment } from '../../actions/fields/values/moments';
import { elementIn } from '../../actions/targets/element';
import type { ElementRef } from '../../in-page/protocol/fields';
import type { SetInner } from '../driver';
import { CalendarPicker, calendarStateOf, pressCell, readCalendar } from './calendar';
import { pickOnDial } from './dial';
import type { Calendar } from './protocol';

const CLOCK_UNITS = ['hour', 'minute', 'second'] as const;

function hasClock({ columns, dial, clock }: Calendar): boolean {
  return columns.length > 0 || dial !== undefined || clock !== undefined;
}

async function pickInColumns(editing: Editing, moment: Moment): Promise<boolean> {
  const { am, pm } = await readCalendar(editing);
  const hour = moment.hour ?? 0;
  const onClock = am && pm ? { ...moment, hour: hour % 12 || 12 } : moment;
  for (const [index, unit] of CLOCK_UNITS.entries()) {
    const column = (await readCalendar(editing)).columns[index];
    if (!column) break;
    const cell = column.find(({ number }) => number === (onClock[unit] ?? 0));
    if (!(await pressCell(editing, cell, moment))) return false;
  }
  const half = am && pm && (await readCalendar(editing))[hour < 12 ? 'am' : 'pm'];
  if (half) await editing.press(half);
  return true;
}

async function setClockFields(
  { call, field }: Editing,
  clock: ElementRef,
  { hour, minute, second }: Moment,
  setInner: SetInner,
): Promise<boolean> {
  const row = await fieldOf(call, elementIn(field.frame, { ...clock, role: 'group', name: '' }));
  const { report } = await setInner(row, { value: isoOf({ hour, minute, second }), mode: 'any' });
  return report.state !== 'refused';
}

async function pickTime(editing: Editing, moment: Moment, setInner: SetInner): Promise<boolean> {
  const first = await readCalendar(editing);
  const clockSwitch = hasClock(first) ? undefined : first.clockSwitch;
  if (clockSwitch) await editing.press(clockSwitch);
  const { dial, clock } = clockSwitch ? await readCalendar(editing) : first;
  if (!dial && !clock) return pickInColumns(editing, moment);
  const isSet = clock
    ? await setClockFields(editing, clock, moment, setInner)
    : await pickOnDial(editing, moment, async () => (await readCalendar(editing)).dial);
  if (!isSet) calendarStateOf(editing).miss = text`does not offer ${isoOf(moment)} on its clock.`;
  return isSet;
}

function offers(calendar: Calendar, { day, month }: Moment): boolean {
  if (day) return calendar.months.length > 0;
  return month ? calendar.years.length > 0 : hasClock(calendar);
}

/** Returns false if the popup is neither a calendar nor a clock. */
export async function pickInCalendar(
  editing: Editing,
  moments: Moment[],
  setInner: SetInner,
): Promise<boolean> {
  if (!moments.length || !offers(await readCalendar(editing), moments[0])) return false;
  const picker = new CalendarPicker(editing, !moments[0].day);
  for (const [index, moment] of moments.entries()) {
    const hasTime = moment.hour !== undefined;
    if (moment.month && !(await picker.pick(moment))) return true;
    if (hasTime && !(await pickTime(editing, moment, setInner))) return true;
    // A range of days is confirmed once. A range with times is confirmed at each end.
    const { confirm } = await readCalendar(editing);
    if (confirm && (index === moments.length - 1 || hasTime)) await editing.press(confirm);
  }
  calendarStateOf(editing).isPicked = true;
  return true;
}
