/** Reads a calendar or a clock popup from its numbers and their positions. */

import {
  isWithin,
  parentOf,
  selfAndAncestors,
  selfAndDescendants,
} from '../../in-page/perception/flat-tree';
import { boxOf, containsMiddleOf, middleOfBox } from '../../in-page/perception/geometry';
import { type SeenText, seenTextsIn } from '../../in-page/perception/seen-text';
import { isDrawn } from '../../in-page/perception/visibility';
import { isCalled } from '../../in-page/inspector/fields/boxes';
import { isSwitchedOff, NATIVE } from '../../in-page/inspector/fields/controls';
import { confirmAmong } from '../../in-page/inspector/fields/options';
import type { PageTools } from '../../in-page/inspector/fields/widget';
import type { ElementRef } from '../../in-page/protocol/fields';
import { describeCompound } from '../compound/page';
import { clockColumnsIn } from './page-columns';
import { dialOf } from './page-dial';
import { gridsOfMonths, monthIn, YEAR } from './page-months';
import type { Calendar, CalendarCell } from './protocol';

const MIN_DAYS = 28;
const MAX_ARROW_PX = 60;
/** An arrow may be the background image of an empty box that is two days wide. */
const MAX_EMPTY_ARROW_PX = 120;
const ARROW_WORDS = /^\W*(prev(ious)?|next|[上下]一?个?[月年])\W*$/i;
const CLOCK_SWITCH_WORDS = /^(选择时间|選擇時間|(select|choose|set) time)$/i;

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

/** A table's cell may lay something over its number, which then takes no click itself. */
function cellAround(holder: Element): Element {
  const parent = parentOf(holder);
  const isPlain = !holder.matches('a, button, [role]');
  return isPlain && parent?.matches('td, [role=gridcell]') ? parent : holder;
}

function isMarkedSelected(element: Element): boolean {
  return (
    element.matches('[aria-selected=true], [aria-pressed=true]') || isCalled(element, /^selected$/)
  );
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
    ...refTo(cellAround(holder)),
    number: Number(words),
    isDisabled: isSwitchedOff([...selfAndAncestors(holder)].slice(0, 3)),
    isSelected: [...selfAndAncestors(holder)].slice(0, 3).some(isMarkedSelected),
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
      ? [{ year: Number(YEAR.exec(title.words)?.[0]), month, cells: days.map(cellOf) }]
      : [];
  });
  const yearGrids = gridsOfMonths(texts).map((cells) => ({
    cells,
    title: titleAbove(cells, [...texts, ...inControls]),
  }));
  const years = yearGrids.flatMap(({ cells, title }) =>
    title
      ? [{ year: Number(YEAR.exec(title.words)?.[0]), month: 1, cells: cells.map(cellOf) }]
      : [],
  );
  const refWith = (pattern: RegExp): ElementRef | undefined => {
    const found = texts.findLast(({ words }) => pattern.test(words));
    return found && refTo(found.holder);
  };
  const clock = controls
    .filter(isDrawn)
    .map((control) => describeCompound(control, tools))
    .find((compound) => compound?.shares[0] === 'hour');
  const pane = layers.find((layer) => numbers.some(({ holder }) => isWithin(holder, layer)));
  const confirm = confirmAmong(texts);
  // The 1 in January's title may start a grid too, which has no title above it.
  const firstTitle = [...yearGrids, ...grids].find(({ title }) => title)?.title;
  const arrows = firstTitle ? arrowsIn(layers, firstTitle.box, tools) : [];
  return {
    months,
    years,
    pane: pane && refTo(pane),
    arrows: arrows.map((arrow, index) => ({
      ...refTo(arrow),
      place: index < arrows.length / 2 ? index : index - arrows.length,
      isDisabled: isSwitchedOff([arrow]) || getComputedStyle(arrow).pointerEvents === 'none',
    })),
    columns: clockColumnsIn(numbers).map((column) => column.map(cellOf)),
    am: refWith(/^(am|上午)$/i),
    pm: refWith(/^(pm|下午)$/i),
    clock: clock?.root,
    clockSwitch: refWith(CLOCK_SWITCH_WORDS),
    dial: grids.length ? undefined : dialOf(numbers, texts, tools),
    confirm: confirm && refTo(confirm.holder),
  };
}
