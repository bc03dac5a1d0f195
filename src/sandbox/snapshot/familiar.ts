/** Menus, headers and footers come again on each page of a site, and are shown only on the first. */
import { LRUCache } from 'lru-cache';
import { CHROME_ROLES, DIALOG_ROLES, FIELD_ROLES, LIVE_ROLES } from '../in-page/protocol/roles';
import { type Item, itemsOf } from './items';
import type { Look } from './look';
import { isInRow } from './rows';
import { headOf } from './syntax';
import { ancestorsOf, type PageNode } from './tree';

const MAX_REMEMBERED = 3_000;
/** Fewer take no more room than the line that would stand for them. */
const MIN_FOLDED = 4;

function isInFrameOfPage({ node }: Item): boolean {
  const around = [node, ...ancestorsOf(node)];
  if (
    around.some(
      ({ role, inNotice }) =>
        role === 'main' || inNotice || LIVE_ROLES.has(role) || DIALOG_ROLES.has(role),
    )
  )
    return false;
  return (
    around.some(({ role }) => CHROME_ROLES.has(role)) ||
    (node.address !== undefined && !node.finishes)
  );
}

function signatureOf({ node, body }: Item): string {
  return `${headOf({ ...node, ref: undefined }, { isSteady: true })} ${body} ${node.address}`;
}

/** Rows, links and texts may be a search's results, whether or not they were there before. */
function isTool(item: Item): boolean {
  const { node } = item;
  return (node.role === 'button' || FIELD_ROLES.has(node.role)) && !isInRow(item);
}

/** The fields and buttons that an earlier look had too. */
export function unchangedSince(earlier: Look, items: Item[]): Set<Item> {
  const known = new Set(itemsOf(earlier.shownNodes, { rowsAsLines: true }).map(signatureOf));
  return new Set(items.filter((item) => isTool(item) && known.has(signatureOf(item))));
}

export class Familiar {
  /** Each with the document that had it first. */
  private readonly firstSeenIn = new LRUCache<string, string>({ max: MAX_REMEMBERED });

  /** The nodes of those items that an earlier page has had too. */
  among(items: Item[]): Set<PageNode> {
    const repeated = items
      .filter((item) => item.isWhole && isInFrameOfPage(item))
      .filter((item) => {
        const signature = signatureOf(item);
        const first = this.firstSeenIn.get(signature) ?? item.node.document;
        this.firstSeenIn.set(signature, first);
        return first !== item.node.document;
      });
    return new Set(repeated.length < MIN_FOLDED ? [] : repeated.map(({ node }) => node));
  }
}
