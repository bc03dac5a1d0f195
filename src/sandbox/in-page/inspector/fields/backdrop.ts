/** Tells whether a field lies behind a modal. A script can focus and type in it there, but no person can. */

import { isWithin, selfAndAncestors } from '../../perception/flat-tree';
import { boxOf, elementAtPoint, isInViewport, middleOfBox } from '../../perception/geometry';
import { isUnseenControl } from './boxes';
import { holds } from './controls';

const MIN_SHARE_OF_VIEWPORT = 0.9;

function isBackdrop(element: Element): boolean {
  const { position, pointerEvents } = getComputedStyle(element);
  const { width, height } = boxOf(element);
  const fillsViewport =
    width >= MIN_SHARE_OF_VIEWPORT * innerWidth && height >= MIN_SHARE_OF_VIEWPORT * innerHeight;
  return position === 'fixed' && pointerEvents !== 'none' && fillsViewport;
}

/** The modal, or its backdrop, that lies over a field. */
export function backdropOver(root: Element): Element | undefined {
  // A field's own list may have a backdrop.
  const isOpen = root.ariaExpanded === 'true' || holds(root, '[aria-expanded=true]');
  if (isOpen || isUnseenControl(root)) return undefined;
  if (!isInViewport(boxOf(root))) root.scrollIntoView({ block: 'center', behavior: 'instant' });
  const topmost = elementAtPoint(middleOfBox(boxOf(root)));
  if (!topmost) return undefined;
  const above = [...selfAndAncestors(topmost)].filter((each) => !isWithin(root, each));
  return above.find((each) => each.ariaModal === 'true' || isBackdrop(each));
}
