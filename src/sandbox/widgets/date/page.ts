/** An input that shows, by its words, its markup or what it holds, that it is for a date or a time. */

import {
  type Match,
  type PageMethods,
  type PageWidget,
} from '../../in-page/inspector/fields/widget';
import { classesOf, selfAndAncestors } from '../../in-page/perception/flat-tree';
import { boxOf } from '../../in-page/perception/geometry';
import { text } from '../text/page';
import { calendarOf } from './page-calendar';
import { type DateQueries } from './protocol';

const DATE_WORDS =
  /(?<![a-z])(date|time|day|month)|picker|calendar|birth|日期|时间|時間|日付|生日|年月|날짜/i;
/** `dd/mm/yyyy`, `31/12/2026`, `2026年12月` or `17:30`. */
const DATE_FORM = /yy|\d{4}\s?[-/.年]\s?\d|\d[-/.]\d\d?[-/.]\d{4}|^\d\d?:\d\d/i;
const MAX_BUTTON_PX = 48;

/** A small native date input just after the field is its calendar button. */
function nativeCalendarOf(root: Element): Element | undefined {
  const own = boxOf(root);
  const around = [...selfAndAncestors(root)].slice(0, 3).at(-1) as Element;
  return [...around.querySelectorAll('input[type=date]')].find((input) => {
    const { left, top, bottom, width } = boxOf(input);
    const isInRow = top < own.bottom && bottom > own.top;
    return isInRow && width <= MAX_BUTTON_PX && Math.abs(left - own.right) <= MAX_BUTTON_PX;
  });
}

function isForDates({ control, root }: Match): boolean {
  if (!(control instanceof HTMLInputElement) || !/^(text|search|tel)$/.test(control.type))
    return false;
  const { placeholder, value, name, id, ariaLabel } = control;
  const classes = [control, ...[...selfAndAncestors(root)].slice(0, 3)].map(classesOf);
  const labels = [...(control.labels ?? [])].map(({ textContent }) => textContent);
  const words = [placeholder, name, id, ariaLabel, ...classes, ...labels].join(' ');
  const holdsDate = !/[a-z]{3}/i.test(value) && DATE_FORM.test(value);
  return holdsDate || DATE_FORM.test(placeholder) || DATE_WORDS.test(words);
}

export const date: PageWidget = {
  ...text,
  kind: 'date',
  recognise(control, surroundings) {
    const match =
      control instanceof HTMLInputElement ? text.recognise(control, surroundings) : undefined;
    return match && isForDates(match) ? match : undefined;
  },
  queries: {
    calendar: calendarOf,
    nativeCalendar(root, { refTo }) {
      const input = nativeCalendarOf(root);
      return input && refTo(input);
    },
  } satisfies PageMethods<DateQueries>,
};
