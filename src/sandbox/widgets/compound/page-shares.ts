/** Tells which unit of a date or a time each field in a row takes. */

import { nearAncestors } from '../../in-page/inspector/fields/boxes';
import type { PageField } from '../../in-page/inspector/fields/widget';
import { classesOf, isWithin } from '../../in-page/perception/flat-tree';
import { boxOf } from '../../in-page/perception/geometry';
import type { SeenText } from '../../in-page/perception/seen-text';
import type { Share } from './protocol';

const MAX_UNIT_PX = 130;
const MAX_WRAPPERS = 4;
const PERIOD = /^([ap]\.? ?m\.?|[上下]午)$/i;
const UNIT_NAMES: [Share, RegExp][] = [
  ['year', /^(年份?|years?|yyyy)$/i],
  ['month', /^(月份?|months?)$/i],
  ['day', /^(日|days?|dd)$/i],
  ['hour', /^(小?[时時]|hours?|hh)$/i],
  ['minute', /^(分钟?|minutes?)$/i],
  ['second', /^(秒|seconds?|ss)$/i],
];
const TIME_NAME = /^(time|timepicker|时间|時間)$/i;
const END_NAME = /结束|截止|上限|最[高大]|^[至到]$|\b(end|to|until|max(imum)?)\b/i;
const CLOCK_ORDER: Share[] = ['hour', 'minute', 'second'];

function captionOf({ control }: PageField): string {
  const labels = [...((control as HTMLInputElement).labels ?? [])];
  const names = ['aria-label', 'placeholder'].map((name) => control.getAttribute(name));
  return [...labels.map(({ textContent }) => textContent), ...names].join(' ').trim();
}

function wordsOfMarkup(field: PageField): string[] {
  return `${captionOf(field)} ${field.control.getAttribute('name') ?? ''}`.split(/\P{L}+/u);
}

/** The end of a range is a control like its start, and is not named as something else. */
function mayEnd(start: PageField, end: PageField): boolean {
  const typeOf = ({ control }: PageField): string =>
    `${control.localName} ${control.getAttribute('type')}`;
  const caption = captionOf(end);
  return (
    typeOf(start) === typeOf(end) && (captionOf(start).includes(caption) || END_NAME.test(caption))
  );
}

function takesTime(field: PageField, fields: PageField[]): boolean {
  const { control } = field;
  if (control.matches('[type=time], [placeholder^="hh:" i], [placeholder^="h:" i]')) return true;
  const isOwn = (around: Element): boolean =>
    fields.every((other) => other === field || !isWithin(other.control, around));
  const wrappers = [control, ...nearAncestors(control, MAX_WRAPPERS).filter(isOwn)];
  const tags = wrappers.map((each) => `${each.localName} ${classesOf(each)}`).join();
  const names = [...wordsOfMarkup(field), ...tags.split(/\P{L}+/u)];
  const isForDays = names.some((word) => /^(date|日期)/i.test(word));
  return !isForDays && names.some((word) => TIME_NAME.test(word));
}

/** The text between a field and the next one. */
function signAfter(at: number, fields: PageField[], texts: SeenText[]): string {
  const own = boxOf(fields[at].root);
  const end = fields[at + 1] ? boxOf(fields[at + 1].root).left : Infinity;
  const isBetween = ({ box }: SeenText): boolean =>
    box.left >= own.right - 2 && box.left < end && box.top < own.bottom && own.top < box.bottom;
  return texts.find(isBetween)?.words ?? '';
}

/** `texts` are those in the row that belong to none of its fields. */
export function sharesOf(
  fields: PageField[],
  values: string[],
  texts: SeenText[],
): (Share | null)[] {
  const signs = fields.map((_, at) => signAfter(at, fields, texts));
  const isColon = (at: number): boolean => /^[:：]$/.test(signs[at] ?? '');
  const hourAt = signs.findIndex((_, at) => isColon(at));
  return fields.map((field, at) => {
    if (PERIOD.test(values[at])) return 'period';
    if (boxOf(field.root).width <= MAX_UNIT_PX) {
      if (isColon(at) || isColon(at - 1)) return CLOCK_ORDER[at - hourAt] ?? null;
      const words = [signs[at], ...wordsOfMarkup(field)];
      const units = UNIT_NAMES.filter(([, name]) => words.some((word) => name.test(word)));
      if (units.length === 1) return units[0][0];
    }
    if (takesTime(field, fields)) return 'time';
    return at === 0 || mayEnd(fields[0], field) ? null : 'other';
  });
}

/** Whether a text says which half of the day it is. */
export function showsPeriod(texts: SeenText[]): boolean {
  return texts.some(({ words }) => PERIOD.test(words));
}
