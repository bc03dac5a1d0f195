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
    // A virtual list positions its rows as a menu is positioned.
    if (!popup || !isNew(node) || around.some(({ role }) => role === 'row')) return false;
    return MENU_ROLES.test(popup.role) || (isNew(popup) && around.some(isUsable));
  };
  const inMenu = matches.filter(isInOpenMenu);
  // On a page that was drawn anew, a fixed sidebar is new too.
  const hasOldRival = matches.some(({ node }) => !isNew(node));
  return inMenu.length && hasOldRival ? inMenu : matches;
}
