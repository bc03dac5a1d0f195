/** Finds lists: containers whose children look alike, whatever their roles. */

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

export function tagAndClassOf(node: Node): string {
  return node instanceof Element ? `${node.localName}.${node.classList[0] ?? ''}` : 'text';
}

/** A list's items, including placeholders with no text. */
export function slotsIn(list: Element): Element[] {
  const items = new Set(itemsIn(list));
  const itemTags = new Set([...items].map(tagAndClassOf));
  const isPlaceholder = (child: Element): boolean =>
    child.firstElementChild !== null &&
    boxOf(child).height > 0 &&
    itemTags.has(tagAndClassOf(child));
  return [...childElementsOf(list)].filter((child) => items.has(child) || isPlaceholder(child));
}

function likeItemsIn(list: Element): Element[] {
  const groups = [...Map.groupBy(itemsIn(list), tagAndClassOf).values()];
  return groups.sort((a, b) => b.length - a.length)[0] ?? [];
}

export function likenessOfList(list: Element): string {
  const [item] = likeItemsIn(list);
  return `${tagAndClassOf(list)} > ${item && tagAndClassOf(item)}`;
}

/**
 * Ranks a list. The number of items counts more than their length, since long items are often page
 * sections.
 */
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
    // Do not search inside the items of a long list.
    if (items.length < 50) for (const child of children) search(child);
  };
  search(root);
  return lists;
}
