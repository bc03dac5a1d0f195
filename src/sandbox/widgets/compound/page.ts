/** Fields in a row that make up one value: the ends of a range, a day and its time, or their units. */

import { hasBox, nearAncestors, shareRow } from '../../in-page/inspector/fields/boxes';
import { DECLARED } from '../../in-page/inspector/fields/controls';
import { accessibleNameOf } from '../../in-page/inspector/fields/labels';
import type {
  Match,
  PageField,
  PageMethods,
  PageTools,
  PageWidget,
} from '../../in-page/inspector/fields/widget';
import { closest, isWithin, queryAll, sizeUpTo } from '../../in-page/perception/flat-tree';
import { boxOf } from '../../in-page/perception/geometry';
import { type SeenText, seenTextsIn } from '../../in-page/perception/seen-text';
import { isDrawn } from '../../in-page/perception/visibility';
import { sharesOf, showsPeriod } from './page-shares';
import type { Compound, CompoundQueries } from './protocol';

const MAX_PARTS = 6;
const MAX_LEVELS = 7;
const MAX_SIZE = 600;
const PART_KINDS = ['text', 'date', 'native-picker', 'select', 'choice', 'segments'];
/** A later part may be labelled only as an end or a unit. With any other label, it is a field of its own. */
const PART_LABEL =
  /^\P{L}*$|^(至|到|[年月日时分秒]|时间|time|to|until|and|months?|days?|years?)\P{L}*$|^(结束|截止|最[高大]|(end|max(imum)?)\b)/iu;

const gathered = new WeakMap<Element, Match>();

function textsAround(root: Element, fields: PageField[]): SeenText[] {
  const isInField = ({ holder }: SeenText): boolean =>
    fields.some((field) => isWithin(holder, field.root));
  return seenTextsIn(root).filter((text) => !isInField(text));
}

function gather(root: Element, fields: PageField[]): Match | undefined {
  if (fields.length > MAX_PARTS || root.matches('body, form')) return undefined;
  const row = closest(fields[0].root, 'tr, [role=row]');
  if (row && isWithin(row, root)) return undefined;
  const first = boxOf(fields[0].root);
  const isPart = (field: PageField): boolean =>
    PART_KINDS.includes(field.widget.kind) &&
    !field.control.matches('textarea, [type=password]') &&
    shareRow(boxOf(field.root), first);
  if (!fields.every(isPart)) return undefined;
  const hasOwnLabel = ({ box, words }: SeenText): boolean =>
    box.left >= first.right - 2 && box.top < first.bottom && !PART_LABEL.test(words);
  const last = boxOf(fields[fields.length - 1].root);
  const before = textsAround(root, fields).filter(({ box }) => box.left < last.right);
  if (before.some(hasOwnLabel)) return undefined;
  const match = { control: root, root, parts: fields.map(({ control }) => control), inner: fields };
  gathered.set(root, match);
  return match;
}

/** A row stays one while a part shows a popup or a message inside it. */
function knownRow(root: Element): Match | undefined {
  const match = gathered.get(root);
  return match?.inner?.every((field) => isDrawn(field.root)) ? match : undefined;
}

function valuesOf({ inner = [] }: Match): string[] {
  return inner.map((field) => {
    const { values } = field.widget.read(field, () => '');
    return field.widget.format?.(field, values) ?? values.join(', ');
  });
}

/** The smallest box that a field shares with another, if they form a compound that it starts. */
function compoundFrom(field: PageField, { fieldAt }: PageTools): PageField | undefined {
  if (field.inner) return field;
  const isOther = (control: Element): boolean => !isWithin(control, field.root) && isDrawn(control);
  const box = nearAncestors(field.root, MAX_LEVELS).find(
    (around) =>
      sizeUpTo(around, MAX_SIZE) > MAX_SIZE ||
      (hasBox(around) && queryAll(around, DECLARED).some(isOther)),
  );
  // The box itself may be marked as what opens the first field's popup.
  const boxes = box ? [box, ...nearAncestors(box, 1)] : [];
  const small = boxes.filter((each) => sizeUpTo(each, MAX_SIZE) <= MAX_SIZE);
  const whole = small.map(fieldAt).find(({ inner }) => inner);
  return whole?.inner?.[0].control === field.control ? whole : undefined;
}

export function describeCompound(element: Element, tools: PageTools): Compound | undefined {
  const whole = knownRow(element) ?? compoundFrom(tools.fieldAt(element), tools);
  if (!whole?.inner) return undefined;
  const texts = textsAround(whole.root, whole.inner);
  // The half of the day is set by something that is no field, so an hour would be in doubt.
  if (showsPeriod(texts)) return undefined;
  return { root: tools.refTo(whole.root), shares: sharesOf(whole.inner, valuesOf(whole), texts) };
}

export const compound: PageWidget = {
  kind: 'compound',
  gather,
  recogniseTarget: knownRow,
  read: (match) => ({ values: valuesOf(match) }),
  nameOf: ({ root }, builder) =>
    root.matches('fieldset, [aria-label], [aria-labelledby]')
      ? accessibleNameOf(root, builder)
      : '',
  queries: { compound: describeCompound } satisfies PageMethods<CompoundQueries>,
};
