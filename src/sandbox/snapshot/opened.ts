/** A menu, a list or a dialog that has just opened is shown first, and whole. */

import { Look } from './look';
import { ancestorsOf, flatten, isUsable, keyOf, type PageNode } from './tree';

const POPUP_ROLES = /^(menu|listbox|dialog|alertdialog)$/;
const MAX_OPENED = 3;

/** Their nodes, with all that is inside them. */
export function openedSince(before: Look, after: Look): Set<PageNode> {
  const earlier = new Set(before.shownNodes.filter(({ id }) => id).map(keyOf));
  const isOpened = (node: PageNode): boolean =>
    (node.floats === true || POPUP_ROLES.test(node.role)) &&
    node.role !== 'row' &&
    !node.unseen &&
    !earlier.has(keyOf(node)) &&
    node.children.length > 0;
  const opened = after.shownNodes.filter(
    (node) => isOpened(node) && !ancestorsOf(node).some(isOpened),
  );
  // A virtual list places each of its rows as a menu is placed.
  return new Set(opened.length <= MAX_OPENED || opened.every(isUsable) ? flatten(opened) : []);
}

/** What has opened and taken the focus is where the work goes on. */
export function hasFocusIn(opened: Set<PageNode>): boolean {
  return [...opened].some(({ active }) => active);
}
