/** A list is a box whose children look alike, whatever their roles. */

import { childElementsOf, textContentOf } from '../../perception/flat-tree';
import { boxOf } from '../../perception/geometry';
import { TABLE } from '../../perception/table-markup';
import { itemsIn } from '../../perception/table-parts';
import { isDrawn } from '../../perception/visibility';
import { fold } from '../../protocol/words';
import { isEditingHost } from '../fields/editors';

const MIN_ITEMS = 3;
const MAX_COUNTED_CHARS = 200;
const NO_CONTENT =
  'nav, header, footer, aside, select, svg, [role=navigation], [role=menu], [role=menubar], [role=toolbar]';

function lookOf({ localName, classList }: Element): string {
  return `${localName}.${classList[0] ?? ''}`;
}

/** Its items, and the boxes without words that stand where items will be. */
export function slotsIn(list: Element): Element[] {
  const items = new Set(itemsIn(list));
  const looks = new Set([...items].map(lookOf));
  const standsIn = (child: Element): boolean =>
    child.firstElementChild !== null && boxOf(child).height > 0 && looks.has(lookOf(child));
  return [...childElementsOf(list)].filter((child) => items.has(child) || standsIn(child));
}

function likeItemsIn(list: Element): Element[] {
  const groups = [...Map.groupBy(itemsIn(list), lookOf).values()];
  return groups.sort((a, b) => b.length - a.length)[0] ?? [];
}

export function likenessOfList(list: Element): string {
  const [item] = likeItemsIn(list);
  return `${lookOf(list)} > ${item && lookOf(item)}`;
}

/** Many items count for more than long ones, which are rather the sections of a page. */
export function weightOf(items: Element[]): number {
  const sample = items
    .slice(0, 20)
    .map((item) => Math.min(fold(textContentOf(item)).length, MAX_COUNTED_CHARS));
  const average = sample.reduce((sum, chars) => sum + chars, 0) / (sample.length || 1);
  return items.length * Math.sqrt(average);
}

/** With `likeness`, a list of one item counts too, as on a last page. */
export function listsIn(root: Element, likeness?: string): Element[] {
  const lists: Element[] = [];
  const search = (box: Element): void => {
    if (box.matches(TABLE) || isEditingHost(box) || (box !== root && box.matches(NO_CONTENT)))
      return;
    const children = childElementsOf(box);
    const items =
      children.length >= (likeness ? 1 : MIN_ITEMS) && isDrawn(box) ? likeItemsIn(box) : [];
    const runsDown =
      items.length >= MIN_ITEMS &&
      items.some((item) => boxOf(item).top !== boxOf(items[0]).top) &&
      getComputedStyle(items[0]).display !== 'inline';
    if (likeness ? items.length && likenessOfList(box) === likeness : runsDown) lists.push(box);
    // What is in each of many items is a part of that item.
    if (items.length < 50) for (const child of children) search(child);
  };
  search(root);
  return lists;
}
