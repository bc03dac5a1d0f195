/** Menus, headers and footers repeat on each page of a site, and are shown only on the first. */
import { LRUCache } from 'lru-cache';
import { CHROME_ROLES, DIALOG_ROLES, FIELD_ROLES } from '../in-page/protocol/roles';
import { appearanceOf, type Item, itemsOf } from './items';
import { labelsIn } from './labels';
import type { Look } from './look';
import { isMessage, looksLikeError } from './messages';
import { isListRow } from './row-text';
import { isInRow } from './rows';
import { ancestorsOf, type PageNode } from './tree';

const MAX_REMEMBERED = 3_000;
/** Folding fewer items than this saves no space. */
const MIN_FOLDED = 4;

function isSiteChrome(item: Item): boolean {
  const { node } = item;
  const around = [node, ...ancestorsOf(node)];
  const isContent = (each: PageNode): boolean =>
    /^(main|row|log)$/.test(each.role) || DIALOG_ROLES.has(each.role);
  if (around.some(isContent) || isMessage(item) || looksLikeError(item)) return false;
  if (around.some(({ role }) => CHROME_ROLES.has(role))) return true;
  return node.address !== undefined && !node.finishes && !around.some(isListRow);
}

/**
 * Rows, links and texts do not count: they may be search results, even if they were there before.
 */
function isListControl(item: Item): boolean {
  const { node } = item;
  return (node.role === 'button' || FIELD_ROLES.has(node.role)) && !isInRow(item);
}

/**
 * The fields and buttons around a list that the earlier look also had. Empty if there is no list,
 * since they are then the page's main content.
 */
export function unchangedSince(earlier: Look, items: Item[]): Set<Item> {
  if (!items.some(({ isRow }) => isRow)) return new Set();
  const known = new Set(itemsOf(earlier.shownNodes, { rowsAsLines: true }).map(appearanceOf));
  return new Set(items.filter((item) => isListControl(item) && known.has(appearanceOf(item))));
}

export class Familiar {
  /** Maps an item's appearance to the first document that had it. */
  private readonly firstSeenIn = new LRUCache<string, string>({ max: MAX_REMEMBERED });

  /** The nodes of the items that an earlier page also had. */
  among(items: Item[], nodes: PageNode[]): Set<PageNode> {
    // Two records may have the same labels, and some of the same values.
    const labels = labelsIn(nodes);
    const repeated = items
      .filter((item) => item.isWhole && !labels.has(item.node) && isSiteChrome(item))
      .filter((item) => {
        const signature = appearanceOf(item);
        const first = this.firstSeenIn.get(signature) ?? item.node.document;
        this.firstSeenIn.set(signature, first);
        return first !== item.node.document;
      });
    return new Set(repeated.length < MIN_FOLDED ? [] : repeated.map(({ node }) => node));
  }
}
