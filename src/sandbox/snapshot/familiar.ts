/** Menus, headers and footers come again on each page of a site, and are shown only on the first. */
import { LRUCache } from 'lru-cache';
import { CHROME_ROLES, DIALOG_ROLES, LIVE_ROLES } from '../in-page/protocol/roles';
import type { Item } from './items';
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
