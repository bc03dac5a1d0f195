/** Picks a date or a time in a field's popup. Learns what each arrow does by pressing it. */

import { clamp } from 'es-toolkit';
import { text, type Wording } from '../../../shared/text/text';
import type { ElementRef } from '../../in-page/protocol/fields';
import { reach } from '../../actions/pointer/reach';
import { elementIn } from '../../actions/targets/element';
import { Editing } from '../../actions/fields/editing';
import { isoOf, type Moment } from '../../actions/fields/values/moments';
import { pageCaller, statePerAttempt } from '../driver';
import { pickOnDial } from './dial';
import type { Calendar, CalendarCell, DateQueries } from './protocol';

const MAX_ROUNDS = 40;
const MAX_PRESSES_AT_ONCE = 24;
const REPOSITION_MS = 100;
const CLOCK_UNITS = ['hour', 'minute', 'second'] as const;

export const askPage = pageCaller<DateQueries>('date');

/** What one attempt has learnt about the field's calendar. */
interface CalendarState {
  isPicked?: boolean;
  /** Why the date could not be picked. */
  miss?: Wording;
  hasCalendar?: boolean;
  /** The calendar has shown a month other than that of the requested date. */
  showedOtherMonth?: boolean;
  /** The calendar then moved to the typed date by itself, which proves that the page parsed it. */
  followedTyping?: boolean;
}

export const calendarStateOf = statePerAttempt<CalendarState>(() => ({}));

function monthNumber({ year = 0, month = 0 }: Moment): number {
  return year * 12 + month;
}

class CalendarPicker {
  /** By arrow position: how many months one press moves the panel that is being tracked. */
  private readonly monthsPerPress = new Map<number, number>();

  constructor(private readonly editing: Editing) {}

  async read(): Promise<Calendar> {
    const calendar = await askPage(this.editing, 'calendar', this.editing.field.root);
    return calendar ?? { months: [], arrows: [], columns: [] };
  }

  /** Chooses the known arrow that gets closest, unless an untried one may take bigger steps. */
  private nextButton(
    distance: number,
    leftToRight: number[],
  ): { place: number; presses: number } | undefined {
    const useful = [...this.monthsPerPress].filter(
      ([place, effect]) =>
        leftToRight.includes(place) && Math.abs(distance - effect) < Math.abs(distance),
    );
    const [best] = useful.sort(([, a], [, b]) => Math.abs(b) - Math.abs(a));
    const places = distance > 0 ? [...leftToRight].reverse() : leftToRight;
    const untried = places.filter((place) => !this.monthsPerPress.has(place));
    const isOnItsSide = untried.length > 0 && places.indexOf(untried[0]) < places.length / 2;
    const mayDoBetter =
      !best || (isOnItsSide && Math.abs(distance / best[1]) > 12 && Math.abs(best[1]) < 12);
    if (mayDoBetter && untried.length) return { place: untried[0], presses: 1 };
    return (
      best && {
        place: best[0],
        presses: clamp(Math.trunc(distance / best[1]), 1, MAX_PRESSES_AT_ONCE),
      }
    );
  }

  private async clickArrow(arrow: ElementRef): Promise<void> {
    const { call, field } = this.editing;
    const button = elementIn(field.frame, { ...arrow, role: 'button', name: '' });
    const { point } = await reach(call, button, {});
    await call.tab.page.mouse.click(point.x, point.y);
  }

  /**
   * Months differ in height, so the popup may move after any press. The arrow is found again each
   * time, or the next click could land on whatever is behind the popup.
   */
  private async turn(first: Calendar['arrows'][number], presses: number): Promise<void> {
    await this.clickArrow(first);
    for (let press = 1; press < presses; press++) {
      await this.editing.call.lease.letPageReact(REPOSITION_MS);
      const { arrows } = await this.read();
      const arrow = arrows.find(({ place }) => place === first.place);
      if (!arrow || arrow.isDisabled) break;
      await this.clickArrow(arrow);
    }
    await this.editing.settle();
  }

  private async daysOf(moment: Moment): Promise<CalendarCell[] | undefined> {
    let calendar = await this.read();
    // Two panels may move independently, and the first cannot pass the last.
    const last = calendar.months.at(-1);
    const panel = last && monthNumber(moment) > monthNumber(last) ? -1 : 0;
    const monthOf = ({ months }: Calendar): number => monthNumber(months.at(panel) as Moment);
    if (calendar.months.length > 1) this.monthsPerPress.clear();
    for (let round = 0; round < MAX_ROUNDS && calendar.months.length; round++) {
      const { months, arrows } = calendar;
      const shown = months.find((month) => monthNumber(month) === monthNumber(moment));
      if (shown) return shown.days;
      for (const { place, isDisabled } of arrows) if (isDisabled) this.monthsPerPress.set(place, 0);
      const from = monthOf(calendar);
      const next = this.nextButton(
        monthNumber(moment) - from,
        arrows.map(({ place }) => place),
      );
      const button = arrows.find(({ place }) => place === next?.place);
      if (!next || !button) return undefined;
      await this.turn(button, next.presses);
      calendar = await this.read();
      // That button switched to a view of months or years. Press it again to switch back.
      if (!calendar.months.length) {
        await this.turn(button, 1);
        calendar = await this.read();
      }
      const effect = calendar.months.length ? (monthOf(calendar) - from) / next.presses : 0;
      const isSteady = [1, 2, 12].includes(Math.abs(effect));
      if (next.presses === 1 || !effect) this.monthsPerPress.set(next.place, isSteady ? effect : 0);
    }
    return undefined;
  }

  private async press(cell: CalendarCell | undefined, moment: Moment): Promise<boolean> {
    if (cell && !cell.isDisabled) return this.editing.press(cell).then(() => true);
    calendarStateOf(this.editing).miss = text`does not offer ${isoOf(moment)} in its calendar.`;
    return false;
  }

  private async pickTimeOnDial(moment: Moment): Promise<boolean> {
    if (await pickOnDial(this.editing, moment, async () => (await this.read()).dial)) return true;
    calendarStateOf(this.editing).miss = text`does not offer ${isoOf(moment)} on its clock.`;
    return false;
  }

  async pick(moment: Moment): Promise<boolean> {
    if (moment.day) {
      const days = await this.daysOf(moment);
      if (!days) {
        calendarStateOf(this.editing).miss =
          text`has a calendar that could not be turned to ${isoOf(moment)}.`;
        return false;
      }
      if (!(await this.press(days[moment.day - 1], moment))) return false;
    }
    if (moment.hour !== undefined && (await this.read()).dial) return this.pickTimeOnDial(moment);
    for (const [index, unit] of CLOCK_UNITS.entries()) {
      const column = moment.hour === undefined ? undefined : (await this.read()).columns[index];
      if (
        column &&
        !(await this.press(
          column.find(({ number }) => number === (moment[unit] ?? 0)),
          moment,
        ))
      )
        return false;
    }
    return true;
  }
}

/** Whether the field's popup is a calendar or a clock, whose numbers are not suggestions. */
export async function showsCalendar(editing: Editing): Promise<boolean> {
  const { months, columns, dial } = await new CalendarPicker(editing).read();
  return months.length > 0 || columns.length > 1 || dial !== undefined;
}

/** Records what the field's calendar or clock shows. Returns false for any other popup. */
export async function inspectCalendar(editing: Editing, moments: Moment[]): Promise<boolean> {
  const { months, columns, dial } = await new CalendarPicker(editing).read();
  if (!months.length && !columns.length && !dial) return false;
  editing.adopt(await editing.popup());
  if (!months.length) return true;
  const state = calendarStateOf(editing);
  const showsDate = months.some((month) =>
    moments.some((each) => monthNumber(each) === monthNumber(month)),
  );
  state.hasCalendar = true;
  state.followedTyping ||= showsDate && state.showedOtherMonth;
  state.showedOtherMonth ||= !showsDate;
  return true;
}

/** Returns false if the popup is neither a calendar nor a clock. */
export async function pickInCalendar(editing: Editing, moments: Moment[]): Promise<boolean> {
  const picker = new CalendarPicker(editing);
  const { months, columns, dial } = await picker.read();
  if (!moments.length || !(moments[0].day ? months.length : columns.length || dial)) return false;
  for (const [index, moment] of moments.entries()) {
    if (!(await picker.pick(moment))) return true;
    // A range of days is confirmed once. A range with times is confirmed at each end.
    const { confirm } = await picker.read();
    if (confirm && (index === moments.length - 1 || moment.hour !== undefined))
      await editing.press(confirm);
  }
  calendarStateOf(editing).isPicked = true;
  return true;
}
