/** Detects a modal over a field. A script could still type in the field, but a person could not. */

import { isWithin, queryAll, selfAndAncestors } from '../../perception/flat-tree';
import { boxOf, elementsOver, isInViewport } from '../../perception/geometry';
import { isUnseenControl } from './boxes';
import { DECLARED, hasDescendant } from './controls';

const MIN_SHARE_OF_VIEWPORT = 0.9;
const MAX_MESSAGE_BUTTONS = 3;

function isBackdrop(element: Element): boolean {
  const { position, pointerEvents } = getComputedStyle(element);
  const { width, height } = boxOf(element);
  const fillsViewport =
    width >= MIN_SHARE_OF_VIEWPORT * innerWidth && height >= MIN_SHARE_OF_VIEWPORT * innerHeight;
  return position === 'fixed' && pointerEvents !== 'none' && fillsViewport;
}

/** A backdrop with a message or a question in it: a few buttons, and nothing to choose from. */
export function isMessageLayer(element: Element): boolean {
  if (
    !isBackdrop(element) ||
    hasDescendant(element, `${DECLARED}, table, [role=grid], [role=menu]`)
  )
    return false;
  const buttons = queryAll(element, 'button, [role=button]');
  return buttons.length > 0 && buttons.length <= MAX_MESSAGE_BUTTONS;
}

/** The modal, or its backdrop, that lies over a field. */
export function backdropOver(root: Element): Element | undefined {
  // A field's own list may have a backdrop.
  const isOpen = root.ariaExpanded === 'true' || hasDescendant(root, '[aria-expanded=true]');
  if (isUnseenControl(root)) return undefined;
  if (!isInViewport(boxOf(root))) root.scrollIntoView({ block: 'center', behavior: 'instant' });
  // A toast or another field's list may lie above the backdrop, so the topmost element is not enough.
  const above = elementsOver(root)
    .flatMap((cover) => [...selfAndAncestors(cover)])
    .filter((each) => !isWithin(root, each));
  if (isOpen) return above.find(isMessageLayer);
  return above.find((each) => each.ariaModal === 'true' || isBackdrop(each));
}
