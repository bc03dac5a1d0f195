import type { Look } from '../../snapshot/look';
import type { Match } from '../../snapshot/query';
import { ancestorsOf, isUsable, keyOf, type PageNode } from '../../snapshot/tree';

const MENU_ROLES = /^(menu|listbox)$/;

/** Of several matches, those in a menu that has opened since `before`, if there are any. */
export function preferOpenMenu(matches: Match[], before: Look | undefined): Match[] {
  if (matches.length < 2 || !before) return matches;
  const earlier = new Set(before.realNodes.filter(({ id, unseen }) => id && !unseen).map(keyOf));
  const isNew = (node: PageNode): boolean => !earlier.has(keyOf(node));
  const isInOpenMenu = ({ node }: Match): boolean => {
    const around = [node, ...ancestorsOf(node)];
    const popup = around.find((each) => each.floats || MENU_ROLES.test(each.role));
    // Exclude rows, since a virtual list positions them like a popup.
    if (!popup || !isNew(node) || around.some(({ role }) => role === 'row')) return false;
    return MENU_ROLES.test(popup.role) || (isNew(popup) && around.some(isUsable));
  };
  const inMenu = matches.filter(isInOpenMenu);
  // If every match is new, the whole page was re-rendered, and a fixed sidebar would look like a
  // menu.
  const hasOldMatch = matches.some(({ node }) => !isNew(node));
  return inMenu.length && hasOldMatch ? inMenu : matches;
}
