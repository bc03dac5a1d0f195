/** Detects and describes items that have moved. */
import { clip } from '../../shared/text/print';
import type { Item } from './items';
import { inQuotes } from './syntax';
import { ancestorsOf, contentOf, flatten, isText, type PageNode } from './tree';
import { fold } from '../in-page/protocol/words';

/**
 * A container's leading heading or text, unless that belongs to `node` or to a sibling of the same
 * role.
 */
function titleOf(container: PageNode, node: PageNode): string | undefined {
  const own = new Set(flatten([node]));
  const isWords = (inner: PageNode): boolean => inner.role === 'heading' || isText(inner);
  const title = flatten(container.children.slice(0, 2)).find(
    (inner) => !own.has(inner) && isWords(inner),
  );
  if (!title) return undefined;
  const isLikeIt = ({ parent, role }: PageNode): boolean =>
    parent === node.parent && role === node.role && role !== 'generic';
  return isText(title) && ancestorsOf(title).some(isLikeIt) ? undefined : fold(contentOf(title));
}

/** Describes the closest container that has a name or a title. */
export function placeOf(node: PageNode): string {
  for (const container of ancestorsOf(node)) {
    const title = container.name ?? titleOf(container, node);
    const kind = container.role === 'generic' ? 'the part that starts' : container.role;
    if (title) return `${kind} ${inQuotes(clip(title, 40))}`;
  }
  return 'another part of the page';
}

/** The items that have moved: those outside the longest subsequence that has kept its order. */
export function outOfOrder(items: Item[], earlierPlaceOf: (item: Item) => number): Item[] {
  const runEnds: Item[] = [];
  const previous = new Map<Item, Item | undefined>();
  for (const item of items) {
    let [low, high] = [0, runEnds.length];
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      if (earlierPlaceOf(runEnds[middle]) < earlierPlaceOf(item)) low = middle + 1;
      else high = middle;
    }
    previous.set(item, runEnds[low - 1]);
    runEnds[low] = item;
  }
  const inOrder = new Set<Item>();
  for (let item = runEnds.at(-1); item; item = previous.get(item)) inOrder.add(item);
  return items.filter((item) => !inOrder.has(item));
}
