/** The texts before or after a field, as far as the next field. */

import { isWithin, parentOf, selfAndAncestors, slottedIn } from '../../perception/flat-tree';
import { type SeenText, seenText } from '../../perception/seen-text';
import { isDrawn } from '../../perception/visibility';
import { isUnseenControl } from './boxes';
import { holds, isDeclaredControl, NATIVE, TOGGLES } from './controls';

export type Side = 'before' | 'after';

export const MAX_STEPS = 80;
const ANY_CONTROL = `${NATIVE}, ${TOGGLES}, [role=combobox], [tabindex="0"]:not(svg, i, [role=img], a, button)`;

function siblingOf(node: Node, side: Side): Node | undefined {
  const slotted = (node as Element).assignedSlot?.assignedNodes();
  if (slotted) return slotted[slotted.indexOf(node) + (side === 'before' ? -1 : 1)];
  return (side === 'before' ? node.previousSibling : node.nextSibling) ?? undefined;
}

function stepFrom(node: Node, side: Side): Node | undefined {
  for (let at: Node | undefined = node; at && at !== document.body; at = parentOf(at)) {
    const sibling = siblingOf(at, side);
    if (sibling) return sibling;
  }
  return undefined;
}

function nearestChildOf(element: Element, side: Side): Node | undefined {
  if (element.matches('select, svg')) return undefined;
  const slotted = slottedIn(element);
  if (slotted.length) return slotted.at(side === 'before' ? -1 : 0);
  const { firstChild, lastChild } = element.shadowRoot ?? element;
  return (side === 'before' ? lastChild : firstChild) ?? undefined;
}

/** A control that is hidden in favour of a drawn one lies between that and its label. */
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
    node = (element && nearestChildOf(element, side)) ?? stepFrom(node, side);
  }
}

/** It shares a smaller box with some other field than with this one. */
function isAnothers(holder: Element, root: Element): boolean {
  for (const around of selfAndAncestors(holder)) {
    if (isWithin(root, around)) return false;
    if (holds(around, ANY_CONTROL)) return true;
  }
  return false;
}

/** Those that are seen, up to the next field's. */
export function* textsBeside(root: Element, side: Side): Generator<SeenText> {
  for (const node of nodesBeside(root, side)) {
    const text = seenText(node);
    if (text && isAnothers(text.holder, root)) return;
    if (text) yield text;
  }
}
