/** An input whose label, markup or value shows that it takes a date or a time. */

import {
  type Match,
  type PageMethods,
  type PageWidget,
} from '../../in-page/inspector/fields/widget';
import { classesOf, selfAndAncestors } from '../../in-page/perception/flat-tree';
import { text } from '../text/page';
import { calendarOf } from './page-calendar';
import { hintsOf } from './page-hints';
import { DATE_WORDS, type DateQueries } from './protocol';

/** `dd/mm/yyyy`, `TT.MM.JJJJ`, `31/12/2026`, `31 Dec 2026`, `2026年12月`, `HH:mm` or `17:30`. */
const DATE_FORM =
  /yy|h:mm|[mм][-/.](\p{L})\1{3}|^\d\d?[- ][a-z]{3}[- ]\d{4}$|\d{4}\s?[-/.年]\s?\d|\d[-/.]\d\d?[-/.]\d{4}|^\d\d?:\d\d/iu;
/** A full date or a time at the start. `2031-03` is left out: it may be an option in a list. */
const STARTS_WITH_DATE =
  /^(\d{4}\s?[-/.年]\s?\d\d?\s?[-/.月]\s?\d|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?:\d\d)(?!.*[a-z]{3})/i;

function isForDates({ control, root }: Match): boolean {
  if (!(control instanceof HTMLInputElement) || !/^(text|search|tel)$/.test(control.type))
    return false;
  const { placeholder, value, name, id, ariaLabel } = control;
  const classes = [control, ...[...selfAndAncestors(root)].slice(0, 3)].map(classesOf);
  const labels = [...(control.labels ?? [])].map(({ textContent }) => textContent);
  const words = [placeholder, name, id, ariaLabel, ...classes, ...labels].join(' ');
  return STARTS_WITH_DATE.test(value) || DATE_FORM.test(placeholder) || DATE_WORDS.test(words);
}

export const date: PageWidget = {
  ...text,
  kind: 'date',
  recognise(control, surroundings) {
    const match =
      control instanceof HTMLInputElement ? text.recognise(control, surroundings) : undefined;
    return match && isForDates(match) ? match : undefined;
  },
  queries: { calendar: calendarOf, hints: hintsOf } satisfies PageMethods<DateQueries>,
};
