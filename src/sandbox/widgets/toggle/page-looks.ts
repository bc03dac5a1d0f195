/** Switches, checkboxes and radio buttons that have no role. */

import { isCalled } from '../../in-page/inspector/fields/boxes';
import { isFormAssociated } from '../../in-page/inspector/fields/components';
import { DECLARED, hasOwnPointer, holds, TOGGLES } from '../../in-page/inspector/fields/controls';
import { isSwitchSized, knobOf } from '../../in-page/inspector/fields/drawn-state';
import { closest, parentOf } from '../../in-page/perception/flat-tree';
import { boxOf } from '../../in-page/perception/geometry';

const MAX_HEIGHT_PX = 48;

function isCalledToggle(element: Element): boolean {
  return isCalled(element, /^(checkbox|radio|switch)$/);
}

/** It is only what is drawn for a real control, which is inside, around or beside it. */
function isSkin(element: Element): boolean {
  if (closest(element, TOGGLES) || holds(element, DECLARED)) return true;
  const label = closest(element, 'label') as HTMLLabelElement | undefined;
  if (label?.control && label.control !== element) return true;
  const parent = parentOf(element);
  return parent !== undefined && holds(parent, TOGGLES);
}

/** A pill with a knob, or a web component whose role only the browser knows. */
export function looksLikeToggle(element: Element): boolean {
  if (isFormAssociated(element) && isCalledToggle(element)) return !holds(element, DECLARED);
  return (
    knobOf(element) !== undefined &&
    getComputedStyle(element).cursor === 'pointer' &&
    !isSkin(element)
  );
}

/** A small thing to press, whose class says what it is. */
export function mayBeToggle(element: Element): boolean {
  if (!isCalledToggle(element)) return false;
  const isSized = isCalled(element, /^(checkbox|radio)$/)
    ? boxOf(element).height <= MAX_HEIGHT_PX
    : isSwitchSized(element);
  return isSized && hasOwnPointer(element) && !isSkin(element);
}
