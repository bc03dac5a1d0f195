/** Reads a calendar or a clock popup from its numbers and their positions. */

import { selfAndAncestors, selfAndDescendants } from '../../in-page/perception/flat-tree';
import { boxOf, containsMiddleOf, middleOfBox } from '../../in-page/perception/geometry';
import { type SeenText, seenTextsIn } from '../../in-page/perception/seen-text';
import { isDrawn } from '../../in-page/perception/visibility';
import { isSwitchedOff, NATIVE } from '../../in-page/inspector/fields/controls';
import type { PageTools } from '../../in-page/inspector/fields/widget';
import { dialOf } from './page-dial';
import type { Calendar, CalendarCell } from './protocol';

const MIN_DAYS = 28;
const MAX_ARROW_PX = 60;
/** An arrow may be the background image of an empty box that is two days wide. */
const MAX_EMPTY_ARROW_PX = 120;
const YEAR = /(?<!\d)[12]\d{3}(?!\d)/;
/** A plain 1 is left out, since it also starts a column of days. */
const FIRST_ON_CLOCK = /^(0|00|01)$/;
const ARROW_WORDS = /^\W*(prev(ious)?|next|[上下]一?个?[月年])\W*$/i;
const CONFIRM_WORDS = /^(确定|確定|确认|確認|完成|ok|apply|done|confirm)$/i;

type Words = Pick<SeenText, 'words' | 'box'>;

function columnOf({ box }: SeenText): number {
  return Math.round(middleOfBox(box).x / 8);
}

/** Finds the sequences from 1 to a month's last day. A week number may stand between two days. */
function daysOfMonths(numbers: SeenText[]): SeenText[][] {
  const months: SeenText[][] = [];
  for (let start = 0; start < numbers.length; start++) {
    if (Number(numbers[start].words) !== 1) continue;
    const days = [numbers[start]];
    for (let at = start + 1, skipped = 0; at < numbers.length && skipped < 2; at++) {
      const isNext = Number(numbers[at].words) === days.length + 1;
      if (isNext) days.push(numbers[at]);
      skipped = isNext ? 0 : skipped + 1;
    }
    if (days.length >= MIN_DAYS && days.length <= 31 && new Set(days.map(columnOf)).size >= 7)
      months.push(days);
  }
  return months;
}

function monthIn(title: string): number | undefined {
  const rest = title.replace(YEAR, ' ').toLowerCase();
  const numeral = /(?<!\d)(0?[1-9]|1[0-2])(?!\d)/.exec(rest);
  if (numeral) return Number(numeral[1]);
  const languages = Intl.DateTimeFormat.supportedLocalesOf([navigator.language, 'en', 'zh']);
  if (/^[a-z]{2}(-[a-z]{2})?$/i.test(document.documentElement.lang))
    languages.unshift(document.documentElement.lang);
  const names = languages.flatMap((language) =>
    (['long', 'short'] as const).flatMap((month) =>
      Array.from({ length: 12 }, (_, index) => ({
        number: index + 1,
        name: new Date(2000, index)
          .toLocaleString(language, { month })
          .toLowerCase()
          .replace('.', ''),
      })),
    ),
  );
  return names.sort((a, b) => b.name.length - a.name.length).find(({ name }) => rest.includes(name))
    ?.number;
}

/** The nearest line above the days that contains a year. */
function titleAbove(days: SeenText[], texts: Words[]): Words | undefined {
  const [left, right] = [
    Math.min(...days.map(({ box }) => box.left)),
    Math.max(...days.map(({ box }) => box.right)),
  ];
  const above = texts.filter(
    ({ box }) => box.bottom <= days[0].box.top && box.right > left - 10 && box.left < right + 10,
  );
  const [year] = above
    .filter(({ words }) => YEAR.test(words))
    .sort((a, b) => b.box.top - a.box.top);
  const line = above.filter(
    ({ box }) => year && box.top < year.box.bottom && year.box.top < box.bottom,
  );
  return year && { words: line.map(({ words }) => words).join(' '), box: year.box };
}

/** Ignores text placed off-screen, where an arrow may keep its accessible name. */
function isIcon(element: Element): boolean {
  const shown = seenTextsIn(element).filter(({ box }) => containsMiddleOf(boxOf(element), box));
  return shown.every(({ words }) => !/[\p{L}\p{N}]/u.test(words) || ARROW_WORDS.test(words));
}

/** The small clickable icons in the title's line, from left to right. */
function arrowsIn(layers: Element[], title: DOMRect, { hasPressListener }: PageTools): Element[] {
  const { y } = middleOfBox(title);
  const found = layers
    .flatMap((layer) => [...selfAndDescendants(layer)])
    .filter((element) => {
      const { top, bottom, width, height } = boxOf(element);
      const maxWidth = element.firstElementChild ? MAX_ARROW_PX : MAX_EMPTY_ARROW_PX;
      const isInLine =
        top < y && y < bottom && width > 0 && width <= maxWidth && height <= MAX_ARROW_PX;
      if (!isInLine || !isIcon(element) || !isDrawn(element) || element.matches(NATIVE))
        return false;
      return (
        element.matches('a, button, [role=button]') ||
        hasPressListener(element) ||
        getComputedStyle(element).cursor === 'pointer'
      );
    });
  const outermost = found.filter(
    (each) => !found.some((other) => other !== each && other.contains(each)),
  );
  return outermost.sort((a, b) => boxOf(a).left - boxOf(b).left);
}

export function calendarOf(field: Element, tools: PageTools): Calendar {
  const { popupAt, refTo } = tools;
  const { layers, texts } = popupAt(field);
  const cellOf = ({ holder, words }: SeenText): CalendarCell => ({
    ...refTo(holder),
    number: Number(words),
    isDisabled: isSwitchedOff([...selfAndAncestors(holder)].slice(0, 3)),
  });
  const numbers = texts.filter(({ words }) => /^\d\d?$/.test(words));
  const controls = layers.flatMap((layer) => [
    ...layer.querySelectorAll<HTMLInputElement | HTMLSelectElement>('input, select'),
  ]);
  const inControls = controls.filter(isDrawn).map((control) => ({
    words:
      control instanceof HTMLSelectElement
        ? (control.selectedOptions[0]?.label ?? '')
        : control.value,
    box: boxOf(control),
  }));

  const grids = daysOfMonths(numbers).map((days) => ({
    days,
    title: titleAbove(days, [...texts, ...inControls]),
  }));
  const months = grids.flatMap(({ days, title }) => {
    const month = title && monthIn(title.words);
    return month
      ? [{ year: Number(YEAR.exec(title.words)?.[0]), month, days: days.map(cellOf) }]
      : [];
  });
  const countsUp = (column: SeenText[]): boolean =>
    column.length >= 4 &&
    FIRST_ON_CLOCK.test(column[0].words) &&
    column.every(({ words }, index) => !index || Number(words) > Number(column[index - 1].words));
  const columns = [...Map.groupBy(numbers, columnOf)]
    .sort(([a], [b]) => a - b)
    .map(([, column]) => column);
  const confirm = texts.findLast(({ words }) => CONFIRM_WORDS.test(words.replaceAll(' ', '')));
  // The 1 in January's title may start a grid too, which has no title above it.
  const firstTitle = grids.find(({ title }) => title)?.title;
  const arrows = firstTitle ? arrowsIn(layers, firstTitle.box, tools) : [];
  return {
    months,
    arrows: arrows.map((arrow, index) => ({
      ...refTo(arrow),
      place: index < arrows.length / 2 ? index : index - arrows.length,
      isDisabled: isSwitchedOff([arrow]) || getComputedStyle(arrow).pointerEvents === 'none',
    })),
    columns: columns.filter(countsUp).map((column) => column.map(cellOf)),
    dial: grids.length ? undefined : dialOf(numbers, texts, tools),
    confirm: confirm && refTo(confirm.holder),
  };
}
