/** The texts before or after a field, as far as the next field. */

import {
  isWithin,
  nearestChildOf,
  parentOf,
  selfAndAncestors,
  type Side,
  siblingOf,
} from '../../perception/flat-tree';
import { type SeenText, seenText } from '../../perception/seen-text';
import { isDrawn } from '../../perception/visibility';
import { isUnseenControl } from './boxes';
import { hasDescendant, isDeclaredControl, NATIVE, TOGGLES } from './controls';

export const MAX_STEPS = 80;
const ANY_CONTROL = `${NATIVE}, ${TOGGLES}, [role=combobox], [tabindex="0"]:not(svg, i, [role=img], a, button)`;

function stepFrom(node: Node, side: Side): Node | undefined {
  for (let at: Node | undefined = node; at && at !== document.body; at = parentOf(at)) {
    const sibling = siblingOf(at, side);
    if (sibling) return sibling;
  }
  return undefined;
}

/**
 * A hidden native control may lie between its custom replacement and the label, so it does not end
 * the search.
 */
function endsSearch(element: Element): boolean {
  if (!isDeclaredControl(element) || element.matches('[role=listbox]')) return false;
  return !element.matches('select, textarea') || !isUnseenControl(element);
}

/** The text nodes on one side of an element, the nearest first, up to the next control. */
export function* nodesBeside(root: Element, side: Side): Generator<Text> {
  let node = stepFrom(root, side);
  for (let steps = 0; node && steps < MAX_STEPS;) {
    if (node instanceof Text && node.data.trim()) yield node;
    const element = node instanceof Element && isDrawn(node) ? node : undefined;
    if (element && endsSearch(element)) return;
    // Frameworks leave many comments and blank texts as their markers.
    steps += node instanceof Element ? 1 : 0.25;
    const isEntered = element && !element.matches('select, svg');
    node = (isEntered ? nearestChildOf(element, side) : undefined) ?? stepFrom(node, side);
  }
}

/** Whether the text shares a closer ancestor with another field than with this one. */
function belongsToOtherField(holder: Element, root: Element): boolean {
  for (const around of selfAndAncestors(holder)) {
    if (isWithin(root, around)) return false;
    if (hasDescendant(around, ANY_CONTROL)) return true;
  }
  return false;
}

/** The visible texts on one side of a field, up to those of the next field. */
export function* textsBeside(root: Element, side: Side): Generator<SeenText> {
  for (const node of nodesBeside(root, side)) {
    const text = seenText(node);
    if (text && belongsToOtherField(text.holder, root)) return;
    if (text) yield text;
  }
}
