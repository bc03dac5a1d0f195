/** What differs between two looks at one page. */
import { isSentence, itemsOf, type Item } from './items';
import type { Look } from './look';
import { outOfOrder, placeOf } from './moves';
import { NAMED_BY_CONTENT } from '../in-page/protocol/roles';
import { headOf } from './syntax';
import {
  ancestorsOf,
  contentOf,
  flatten,
  isNativeOption,
  isText,
  isUsable,
  keyOf,
  labelOf,
  type PageNode,
} from './tree';

export interface Change {
  mark: '+' | '~';
  /** Its new position, if it has moved. */
  move?: string;
  /** Its body in the earlier look. */
  was?: string;
}

export interface Diff {
  /** Every item of the later look. */
  items: Item[];
  changes: Map<Item, Change>;
  /** The earlier look's items whose elements are gone, including those that were re-rendered. */
  gone: Item[];
  /** The outermost items of `gone` that were not re-rendered. */
  removed: Item[];
}

export interface DiffOptions {
  rowsAsLines?: boolean;
  /** What has come into view on a large page counts as new. */
  showsView?: boolean;
}

/** Keys an element by its id, and a text by its parent and its index there. */
function byKey(items: Item[]): Map<string, Item> {
  const textCounts = new Map<PageNode | undefined, number>();
  return new Map(
    items.map((item) => {
      const { node } = item;
      if (!isText(node)) return [keyOf(node), item];
      const place = textCounts.get(node.parent) ?? 0;
      textCounts.set(node.parent, place + 1);
      return [`${node.parent && keyOf(node.parent)}/${place}`, item];
    }),
  );
}

/**
 * What is compared to detect a change. It ignores focus, and a name or ref that changes only with
 * the content.
 */
function signatureOf({ node, body, isWhole, isRow }: Item): string {
  if (isNativeOption(node)) return node.name ?? '';
  const followsContent = !isWhole && !isUsable(node) && NAMED_BY_CONTENT.has(node.role);
  const isRowLine = isRow || (isWhole && node.role === 'row');
  const steady = followsContent || isRowLine ? { ...node, name: undefined, ref: undefined } : node;
  return `${headOf({ ...steady, cursor: undefined, use: undefined }, { isSteady: true })}: ${body}`;
}

function identityOf({ node, body }: Item): string {
  return `${isText(node) ? 'generic' : node.role} ${node.name ?? body ?? labelOf(node)} ${node.hint}`;
}

/** The same node in another look, or else its closest ancestor that is in that look. */
function nearestIn(otherLook: Map<string, PageNode>, node: PageNode): PageNode | undefined {
  return [node, ...ancestorsOf(node)].map((each) => otherLook.get(keyOf(each))).find(Boolean);
}

/**
 * Whether the text was there before, and has only been split from a sentence or joined into one.
 */
function isOnlyRegrouped(node: PageNode, earlier: PageNode): boolean {
  if (isText(node)) return isSentence(earlier) && contentOf(earlier).includes(node.text ?? '');
  return (
    Boolean(node.omitted) && earlier.id === node.id && contentOf(earlier).includes(contentOf(node))
  );
}

class Comparison {
  readonly changes = new Map<Item, Change>();
  readonly items: Item[];
  readonly gone = new Set<Item>();
  /** Unchanged texts that are now inside a different element. */
  private readonly rewrapped = new Set<Item>();
  private readonly earlierItems: Item[];
  private readonly earlierItemOf = new Map<Item, Item>();
  private readonly earlierNodes: Map<string, PageNode>;
  private readonly laterNodes: Map<string, PageNode>;

  constructor(
    private readonly before: Look,
    private readonly after: Look,
    private readonly options: DiffOptions,
  ) {
    const elementsOf = ({ shownNodes }: Look): Map<string, PageNode> =>
      new Map(shownNodes.filter((node) => !isText(node)).map((node) => [keyOf(node), node]));
    this.earlierNodes = elementsOf(before);
    this.laterNodes = elementsOf(after);
    this.earlierItems = itemsOf(before.shownNodes, options);
    this.items = itemsOf(after.shownNodes, options);
    const earlier = byKey(this.earlierItems);
    for (const [key, item] of byKey(this.items)) {
      const earlierItem = earlier.get(key);
      if (earlierItem) this.earlierItemOf.set(item, earlierItem);
    }
  }

  markChanges(): void {
    const reopened = new Set(flatten(this.after.shownNodes.filter(({ isReopened }) => isReopened)));
    for (const item of this.items) {
      const earlierItem = this.earlierItemOf.get(item);
      const mark = earlierItem
        ? signatureOf(earlierItem) !== signatureOf(item) && '~'
        : this.markOfNewItem(item);
      if (reopened.has(item.node)) this.changes.set(item, { mark: '+' });
      else if (mark) this.changes.set(item, { mark, was: earlierItem?.body });
    }
  }

  markMoves(): void {
    const earlierPlaces = new Map(this.earlierItems.map((item, place) => [item, place]));
    const siblings = new Map<Item | undefined, Item[]>();
    for (const [item, earlierItem] of this.earlierItemOf) {
      if (isText(item.node)) continue;
      const moved = [item.node, ...ancestorsOf(item.node)].find(
        (node) => node === item.parent?.node || this.hasNewParent(node),
      );
      if (moved && moved !== item.parent?.node) {
        this.changes.set(item, { mark: '~', was: earlierItem.body, move: `to ${placeOf(moved)}` });
        continue;
      }
      if (!siblings.has(item.parent)) siblings.set(item.parent, []);
      siblings.get(item.parent)?.push(item);
    }
    for (const group of siblings.values()) {
      const moved = outOfOrder(
        group,
        (item) => earlierPlaces.get(this.earlierItemOf.get(item) as Item) as number,
      );
      // When several items move, as in a sort, list all of them to show the new order.
      const listed = new Set(moved.length > 1 ? group : moved);
      for (const [index, item] of group.entries()) {
        if (listed.has(item))
          this.changes.set(item, { mark: '~', move: `to place ${index + 1} of ${group.length}` });
      }
    }
  }

  /** A re-rendered item does not count as removed: it is reported with its new ref or position. */
  findRemoved(): Item[] {
    const kept = new Set(this.earlierItemOf.values());
    const goneKeys = new Set(
      this.after.readings.flatMap(({ document, goneIds }) =>
        goneIds.map((id) => keyOf({ document, id })),
      ),
    );
    const { gone } = this;
    for (const item of this.earlierItems)
      if (!kept.has(item) && this.isGone(item.node, goneKeys)) gone.add(item);
    const drawn = new Map([...this.changes.keys()].map((item) => [identityOf(item), item]));
    const removed: Item[] = [];
    for (const item of gone) {
      if (item.parent && gone.has(item.parent)) continue;
      const again = drawn.get(identityOf(item));
      if (again) this.noteRedrawn(item, again);
      else removed.push(item);
    }
    return removed;
  }

  /** Drops rewrapped texts, except beside a new text, whose label or value they may be. */
  dropRewrapped(): void {
    const isNewText = (item: Item | undefined): boolean =>
      item !== undefined &&
      item.body !== undefined &&
      !isUsable(item.node) &&
      this.changes.get(item)?.mark === '+' &&
      !this.rewrapped.has(item);
    for (const [index, item] of this.items.entries()) {
      const neighbours = [this.items[index - 1], this.items[index + 1]];
      if (this.rewrapped.has(item) && !neighbours.some(isNewText)) this.changes.delete(item);
    }
  }

  private noteRedrawn(earlier: Item, later: Item): void {
    const change = this.changes.get(later) as Change;
    const [from, to] = [earlier, later].map(({ node }) => node.parent && keyOf(node.parent));
    const hasLeftItsParent =
      from !== to && this.laterNodes.has(from ?? '') && this.earlierNodes.has(to ?? '');
    const isOnlyText =
      !isUsable(later.node) &&
      later.isWhole &&
      !this.earlierItemOf.has(later) &&
      (isText(earlier.node) || isText(later.node));
    if (isOnlyText) this.rewrapped.add(later);
    else if (
      hasLeftItsParent &&
      labelOf(later.node) &&
      placeOf(earlier.node) !== placeOf(later.node)
    )
      change.move ??= `to ${placeOf(later.node)}`;
  }

  private hasNewParent(node: PageNode): boolean {
    const earlier = this.earlierNodes.get(keyOf(node));
    return earlier !== undefined && earlier.placeId !== node.placeId;
  }

  /**
   * The mark for an item that the earlier look lacks. In a part of a large page that was not read
   * before, only a mutation or scrolling into view counts.
   */
  private markOfNewItem({ node, isRow }: Item): Change['mark'] | undefined {
    const known = nearestIn(this.earlierNodes, node);
    const wasRead = !this.before.isPartial || (known !== undefined && !known.omitted);
    if (wasRead) return known && isOnlyRegrouped(node, known) ? undefined : '+';

    const element = isText(node) ? (node.parent ?? node) : node;
    if (element.change === 'added' || (this.options.showsView && element.inView)) return '+';
    const hasMutated = flatten([element]).some(({ change }) => change);
    const showsItsContent = isRow || isSentence(node) || node.value !== undefined;
    return hasMutated && (showsItsContent || node.change) ? '~' : undefined;
  }

  private isGone(node: PageNode, goneKeys: Set<string>): boolean {
    const survivor = nearestIn(this.laterNodes, node);
    if (survivor?.id === node.id && !isText(node))
      return !contentOf(survivor as PageNode) && contentOf(node) !== '';
    const wasRead = !this.after.isPartial || (survivor !== undefined && !survivor.omitted);
    if (!wasRead) return goneKeys.has(keyOf(isText(node) ? (node.parent ?? node) : node));
    // Its words may now be a part of a longer sentence.
    const isInSentence = survivor !== undefined && isSentence(survivor) && !isUsable(node);
    return !(isInSentence && (isText(node) || contentOf(survivor).includes(contentOf(node))));
  }
}

export function diffLooks(before: Look, after: Look, options: DiffOptions = {}): Diff {
  const comparison = new Comparison(before, after, options);
  comparison.markChanges();
  comparison.markMoves();
  const removed = comparison.findRemoved();
  comparison.dropRewrapped();
  const { items, changes, gone } = comparison;
  return {
    items,
    gone: [...gone],
    changes: new Map(
      items.flatMap((item) => (changes.has(item) ? [[item, changes.get(item) as Change]] : [])),
    ),
    removed,
  };
}
