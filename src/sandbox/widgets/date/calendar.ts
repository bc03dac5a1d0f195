/** Picks a date or a time in a field's popup. What each of its buttons does is learnt by pressing it. */

import { clamp } from 'es-toolkit';
import { text, type Wording } from '../../../shared/text/text';
import type { ElementRef } from '../../in-page/protocol/fields';
import { reach } from '../../actions/pointer/reach';
import { elementIn } from '../../actions/targets/element';
import { Editing } from '../../actions/fields/editing';
import { isoOf, type Moment } from '../../actions/fields/values/moments';
import { pageCaller, statePerAttempt } from '../driver';
import type { Calendar, CalendarCell, DateQueries } from './protocol';

const MAX_ROUNDS = 40;
const MAX_PRESSES_AT_ONCE = 24;
const CLOCK_UNITS = ['hour', 'minute', 'second'] as const;

export const askPage = pageCaller<DateQueries>('date');

/** What one attempt has learnt of a field's calendar. */
interface Picking {
  isPicked?: boolean;
  /** Why the date could not be picked. */
  miss?: Wording;
  hasCalendar?: boolean;
  /** The calendar has shown other months than that of the date. */
  wasElsewhere?: boolean;
  /** It has then turned to the typed date by itself, so the page has understood it. */
  hasFollowed?: boolean;
}

export const pickingOf = statePerAttempt<Picking>(() => ({}));

function monthNumber({ year = 0, month = 0 }: Moment): number {
  return year * 12 + month;
}

class CalendarPicker {
  /** For each button, by its place, how many months it turns the panel that is followed. */
  private readonly effects = new Map<number, number>();

  constructor(private readonly editing: Editing) {}

  async read(): Promise<Calendar> {
    const calendar = await askPage(this.editing, 'calendar', this.editing.field.root);
    return calendar ?? { months: [], turners: [], columns: [] };
  }

  /** The button that is known to bring the month nearest, after those that may do better have been tried. */
  private nextButton(
    distance: number,
    leftToRight: number[],
  ): { place: number; presses: number } | undefined {
    const useful = [...this.effects].filter(
      ([place, effect]) =>
        leftToRight.includes(place) && Math.abs(distance - effect) < Math.abs(distance),
    );
    const [best] = useful.sort(([, a], [, b]) => Math.abs(b) - Math.abs(a));
    const places = distance > 0 ? [...leftToRight].reverse() : leftToRight;
    const untried = places.filter((place) => !this.effects.has(place));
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

  private async turn(button: ElementRef, presses: number): Promise<void> {
    const { call, field } = this.editing;
    const { point } = await reach(
      call,
      elementIn(field.frame, { ...button, role: 'button', name: '' }),
      {},
    );
    for (let press = 0; press < presses; press++) await call.tab.page.mouse.click(point.x, point.y);
    await this.editing.settle();
  }

  private async daysOf(moment: Moment): Promise<CalendarCell[] | undefined> {
    let calendar = await this.read();
    // Two panels may turn apart, and the first cannot pass the last.
    const last = calendar.months.at(-1);
    const panel = last && monthNumber(moment) > monthNumber(last) ? -1 : 0;
    const monthOf = ({ months }: Calendar): number => monthNumber(months.at(panel) as Moment);
    if (calendar.months.length > 1) this.effects.clear();
    for (let round = 0; round < MAX_ROUNDS && calendar.months.length; round++) {
      const { months, turners } = calendar;
      const shown = months.find((month) => monthNumber(month) === monthNumber(moment));
      if (shown) return shown.days;
      for (const { place, isDisabled } of turners) if (isDisabled) this.effects.set(place, 0);
      const from = monthOf(calendar);
      const next = this.nextButton(
        monthNumber(moment) - from,
        turners.map(({ place }) => place),
      );
      const button = turners.find(({ place }) => place === next?.place);
      if (!next || !button) return undefined;
      await this.turn(button, next.presses);
      calendar = await this.read();
      // That button has put years or months in place of the days.
      if (!calendar.months.length) {
        await this.turn(button, 1);
        calendar = await this.read();
      }
      const effect = calendar.months.length ? (monthOf(calendar) - from) / next.presses : 0;
      const isSteady = [1, 2, 12].includes(Math.abs(effect));
      if (next.presses === 1 || !effect) this.effects.set(next.place, isSteady ? effect : 0);
    }
    return undefined;
  }

  private async press(cell: CalendarCell | undefined, moment: Moment): Promise<boolean> {
    if (cell && !cell.isDisabled) return this.editing.press(cell).then(() => true);
    pickingOf(this.editing).miss = text`does not offer ${isoOf(moment)} in its calendar.`;
    return false;
  }

  async pick(moment: Moment): Promise<boolean> {
    if (moment.day) {
      const days = await this.daysOf(moment);
      if (!days) {
        pickingOf(this.editing).miss =
          text`has a calendar that could not be turned to ${isoOf(moment)}.`;
        return false;
      }
      if (!(await this.press(days[moment.day - 1], moment))) return false;
    }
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

/** Notes what the field's popup shows, if that is a calendar or a clock. False for any other. */
export async function noteCalendar(editing: Editing, moments: Moment[]): Promise<boolean> {
  const { months, columns } = await new CalendarPicker(editing).read();
  if (!months.length && !columns.length) return false;
  editing.adopt(await editing.popup());
  if (!months.length) return true;
  const picking = pickingOf(editing);
  const showsDate = months.some((month) =>
    moments.some((each) => monthNumber(each) === monthNumber(month)),
  );
  picking.hasCalendar = true;
  picking.hasFollowed ||= showsDate && picking.wasElsewhere;
  picking.wasElsewhere ||= !showsDate;
  return true;
}

/** False when the popup is no calendar and no clock. */
export async function pickInCalendar(editing: Editing, moments: Moment[]): Promise<boolean> {
  const picker = new CalendarPicker(editing);
  const { months, columns } = await picker.read();
  if (!moments.length || !(moments[0].day ? months.length : columns.length)) return false;
  for (const [index, moment] of moments.entries()) {
    if (!(await picker.pick(moment))) return true;
    // A range of days is confirmed once, and one with times at each end.
    const { confirm } = await picker.read();
    if (confirm && (index === moments.length - 1 || moment.hour !== undefined))
      await editing.press(confirm);
  }
  pickingOf(editing).isPicked = true;
  return true;
}
