/** Recognises switches, checkboxes and radio buttons that have no role. */

import { isCalled } from '../../in-page/inspector/fields/boxes';
import { isFormAssociated } from '../../in-page/inspector/fields/components';
import {
  DECLARED,
  hasOwnPointer,
  hasDescendant,
  TOGGLES,
} from '../../in-page/inspector/fields/controls';
import { isSwitchSized, knobOf } from '../../in-page/inspector/fields/drawn-state';
import { closest, parentOf } from '../../in-page/perception/flat-tree';
import { boxOf } from '../../in-page/perception/geometry';

const MAX_HEIGHT_PX = 48;

function isNamedToggle(element: Element): boolean {
  return isCalled(element, /^(checkbox|radio|switch)$/);
}

/** Whether the element only decorates a real control inside, around or beside it. */
function isStandIn(element: Element): boolean {
  if (closest(element, TOGGLES) || hasDescendant(element, DECLARED)) return true;
  const label = closest(element, 'label') as HTMLLabelElement | undefined;
  if (label?.control && label.control !== element) return true;
  const parent = parentOf(element);
  return parent !== undefined && hasDescendant(parent, TOGGLES);
}

/** A pill with a knob, or a form-associated web component, whose role the DOM does not expose. */
export function looksLikeToggle(element: Element): boolean {
  if (isFormAssociated(element) && isNamedToggle(element)) return !hasDescendant(element, DECLARED);
  return (
    knobOf(element) !== undefined &&
    getComputedStyle(element).cursor === 'pointer' &&
    !isStandIn(element)
  );
}

/** A small clickable element whose class or tag name says checkbox, radio or switch. */
export function mayBeToggle(element: Element): boolean {
  if (!isNamedToggle(element)) return false;
  const isSized = isCalled(element, /^(checkbox|radio)$/)
    ? boxOf(element).height <= MAX_HEIGHT_PX
    : isSwitchSized(element);
  return isSized && hasOwnPointer(element) && !isStandIn(element);
}
