/** Picks a day or a month in a field's popup. Learns what each arrow does by pressing it. */

import { clamp, isEqual } from 'es-toolkit';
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
const REPOSITION_MS = 100;
const MONTH_HEIGHT_PX = 260;

export const askPage = pageCaller<DateQueries>('date');

/** What one attempt has learnt about the field's calendar. */
interface CalendarState {
  isPicked?: boolean;
  /** Why the date could not be picked. */
  miss?: Wording;
  hasCalendar?: boolean;
  /** The calendar has shown a month other than that of the requested date. */
  showedOtherMonth?: boolean;
  /** The calendar then moved to the typed date, or marked it, which proves that the page parsed it. */
  followedTyping?: boolean;
}

export const calendarStateOf = statePerAttempt<CalendarState>(() => ({}));

function monthNumber({ year = 0, month = 0 }: Moment): number {
  return year * 12 + month;
}

export async function readCalendar(editing: Editing): Promise<Calendar> {
  const calendar = await askPage(editing, 'calendar', editing.field.root);
  return calendar ?? { months: [], years: [], arrows: [], columns: [] };
}

export async function pressCell(
  editing: Editing,
  cell: CalendarCell | undefined,
  moment: Moment,
): Promise<boolean> {
  if (cell && !cell.isDisabled) return editing.press(cell).then(() => true);
  calendarStateOf(editing).miss = text`does not offer ${isoOf(moment)} in its calendar.`;
  return false;
}

export class CalendarPicker {
  /** By arrow position: how many months one press moves the panel that is being tracked. */
  private readonly monthsPerPress = new Map<number, number>();

  constructor(
    private readonly editing: Editing,
    private readonly picksMonth: boolean,
  ) {}

  /** For a picker of months, the sheets of years take the place of the months. */
  private async read(): Promise<Calendar> {
    const calendar = await readCalendar(this.editing);
    return this.picksMonth ? { ...calendar, months: calendar.years } : calendar;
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

  /** Some calendars have no arrows, but list their months one below the other. */
  private async scroll({ months, pane }: Calendar, moment: Moment): Promise<Calendar> {
    const { call, field } = this.editing;
    if (pane && months.length > 1) {
      // Months are rendered on both sides of the one in view.
      const distance = monthNumber(moment) - monthNumber(months[Math.floor(months.length / 2)]);
      const element = elementIn(field.frame, { ...pane, role: 'grid', name: '' });
      const { point } = await reach(call, element, { ignoresCover: true });
      await call.tab.page.mouse.move(point.x, point.y);
      await call.tab.page.mouse.wheel(0, distance * MONTH_HEIGHT_PX);
      await call.lease.letPageReact(REPOSITION_MS);
      await this.editing.settle();
    }
    const now = await this.read();
    const hasMoved = !isEqual(now.months.map(monthNumber), months.map(monthNumber));
    return hasMoved ? now : { ...now, months: [] };
  }

  private async cellsOf(moment: Moment): Promise<CalendarCell[] | undefined> {
    let calendar = await this.read();
    // Two panels may move independently, and the first cannot pass the last.
    const last = calendar.months.at(-1);
    const panel = last && monthNumber(moment) > monthNumber(last) ? -1 : 0;
    const monthOf = ({ months }: Calendar): number => monthNumber(months.at(panel) as Moment);
    if (calendar.months.length > 1) this.monthsPerPress.clear();
    for (let round = 0; round < MAX_ROUNDS && calendar.months.length; round++) {
      const { months, arrows } = calendar;
      const shown = months.find((month) => monthNumber(month) === monthNumber(moment));
      if (shown) return shown.cells;
      if (!arrows.length) {
        calendar = await this.scroll(calendar, moment);
        continue;
      }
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

  /** Picks the day, or the month of a moment that has no day. */
  async pick(moment: Moment): Promise<boolean> {
    const cells = await this.cellsOf(moment.day ? moment : { year: moment.year, month: 1 });
    if (cells) return pressCell(this.editing, cells[(moment.day ?? moment.month ?? 0) - 1], moment);
    calendarStateOf(this.editing).miss =
      text`has a calendar that could not be turned to ${isoOf(moment)}.`;
    return false;
  }
}

/** Whether the field's popup is a calendar or a clock, whose numbers are not suggestions. */
export async function showsCalendar(editing: Editing): Promise<boolean> {
  const { months, years, columns, dial } = await readCalendar(editing);
  return months.length + years.length > 0 || columns.length > 1 || dial !== undefined;
}

/** Records what the field's calendar or clock shows. Returns false for any other popup. */
export async function inspectCalendar(editing: Editing, moments: Moment[]): Promise<boolean> {
  const { months, years, columns, dial, clock } = await readCalendar(editing);
  if (!months.length && !years.length && !columns.length && !dial && !clock) return false;
  editing.adopt(await editing.popup());
  if (!months.length) return true;
  const state = calendarStateOf(editing);
  const showsDate = months.some((month) =>
    moments.some((each) => monthNumber(each) === monthNumber(month)),
  );
  state.hasCalendar = true;
  const isMarked = (moment: Moment): boolean =>
    months.find((month) => monthNumber(month) === monthNumber(moment))?.cells[(moment.day ?? 0) - 1]
      ?.isSelected === true;
  // A click on a day that is marked already may take the mark away.
  const hasMarkedTyped = !editing.isAsBefore && moments.every(isMarked);
  state.followedTyping ||= (showsDate && state.showedOtherMonth) || hasMarkedTyped;
  state.showedOtherMonth ||= !showsDate;
  return true;
}
