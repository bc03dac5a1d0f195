/** Finds the menus, lists and dialogs that have just opened. They are shown first, and in full. */
import { POPUP_ROLES } from '../in-page/protocol/roles';
import type { Look } from './look';
import { ancestorsOf, contentOf, flatten, isUsable, keyOf, type PageNode } from './tree';

/** More positioned elements than this are treated as rows of a virtual list, not as popups. */
const MAX_PLACED = 3;

function isOpenPopup(node: PageNode): boolean {
  const isPopup = node.floats !== undefined || POPUP_ROLES.has(node.role);
  return isPopup && node.role !== 'row' && !node.unseen && node.children.length > 0;
}

/** The nodes of the newly opened popups, with their descendants. */
export function openedSince(before: Look, after: Look): Set<PageNode> {
  const earlier = before.shownNodes.filter(isOpenPopup);
  const earlierKeys = new Set(
    before.shownNodes.filter(({ children, unseen }) => children.length && !unseen).map(keyOf),
  );
  const laterKeys = new Set(after.shownNodes.map(keyOf));
  const goneContents = new Set(
    earlier.filter((node) => !laterKeys.has(keyOf(node))).map(contentOf),
  );
  const isOnlyRedrawn = (node: PageNode): boolean =>
    !POPUP_ROLES.has(node.role) && goneContents.has(contentOf(node));
  const isOpened = (node: PageNode): boolean =>
    isOpenPopup(node) &&
    (node.isReopened === true || (!earlierKeys.has(keyOf(node)) && !isOnlyRedrawn(node)));
  const opened = after.shownNodes.filter(
    (node) => isOpened(node) && !ancestorsOf(node).some(isOpened),
  );

  const placed = opened.filter(({ floats, role }) => floats !== 'fixed' && !POPUP_ROLES.has(role));
  const rows = new Set(placed.length > MAX_PLACED && !placed.every(isUsable) ? placed : []);
  return new Set(flatten(opened.filter((node) => !rows.has(node))));
}

export function hasFocusIn(opened: Set<PageNode>): boolean {
  return [...opened].some(({ active }) => active);
}
