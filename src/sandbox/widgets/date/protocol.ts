import type { ElementRef } from '../../in-page/protocol/fields';
import type { Point } from '../../in-page/protocol/reading';

export const DATE_WORDS =
  /(?<![a-z])(date|time|day|month)|picker|calendar|birth|datum|fecha|日期|时间|時間|日付|生日|年月|날짜/i;

export interface CalendarCell extends ElementRef {
  number: number;
  isDisabled: boolean;
  isSelected: boolean;
}

/** A clock face. Its points count from the face's corner. */
export interface Dial {
  face: ElementRef;
  middle: Point;
  marks: { number: number; spot: Point }[];
  /** The buttons for morning and afternoon, on a 12-hour clock. */
  am?: ElementRef;
  pm?: ElementRef;
}

/** The days of a month, or the months of a year. */
export interface Sheet {
  year: number;
  month: number;
  cells: CalendarCell[];
}

export interface Calendar {
  months: Sheet[];
  /** For a picker of months. Each sheet's `month` is 1. */
  years: Sheet[];
  /**
   * From left to right. Inner arrows come and go, so `place` counts from the nearer end: 0, 1, -2,
   * -1.
   */
  arrows: (ElementRef & { place: number; isDisabled: boolean })[];
  /** The popup's box, for a calendar that is scrolled. */
  pane?: ElementRef;
  /** Hours, minutes and seconds. */
  columns: CalendarCell[][];
  /** The halves of the day, beside the columns of a 12-hour clock. */
  am?: ElementRef;
  pm?: ElementRef;
  dial?: Dial;
  /** A row of fields for the hour and the minute. */
  clock?: ElementRef;
  /** The button that shows the clock in place of the days. */
  clockSwitch?: ElementRef;
  confirm?: ElementRef;
}

/** What surrounds a field and may show how it takes a date. */
export interface DateHints {
  /** The field's title, its description and the text next to it. */
  texts: string[];
  language: string;
  /** The button that opens its calendar. */
  button?: ElementRef;
  /** A native date input that serves as that button. */
  nativeCalendar?: ElementRef;
}

export interface DateQueries {
  calendar(): Calendar;
  hints(): DateHints;
}
