/** The controls that a role or a tag declares, and their state. */

import { classesOf, closest, parentOf, query, sizeUpTo } from '../../perception/flat-tree';
import { isClippedAway } from '../../perception/visibility';
import type { Option } from '../../protocol/fields';
import { fold } from '../../protocol/words';
import { stateInClasses } from '../classes';
import { isCalled, isUnseenControl, nearAncestors } from './boxes';
import { isDrawnOn } from './drawn-state';
import { isEditingHost } from './editors';

export const NATIVE =
  'input:not([type=hidden], [type=button], [type=submit], [type=reset], [type=image]), select, textarea';
export const TOGGLES =
  'input:is([type=checkbox], [type=radio]), :is([role=checkbox], [role=radio], [role=switch], [role=menuitemcheckbox], [role=menuitemradio])';
export const OPENS_LIST = '[role=combobox], [aria-haspopup=listbox], [aria-haspopup=tree]';
export const DECLARED = `${NATIVE}, ${TOGGLES}, ${OPENS_LIST}, [role=textbox], [role=searchbox], [role=slider], [role=spinbutton], [role=listbox]`;

/** Shadow roots are searched only in boxes with at most this many elements, since that is slow. */
const MAX_SEARCHED = 200;
const MAX_HELPER_SIZE = 20;

/** Whether a descendant matches the selector. */
export function hasDescendant(box: Element, selector: string): boolean {
  if (box.querySelector(selector)) return true;
  return sizeUpTo(box, MAX_SEARCHED) <= MAX_SEARCHED && query(box, selector) !== undefined;
}

/**
 * A helper that is out of the tab order because another control does the work: a hidden copy for
 * the form to submit, or the arrow button beside a combobox's input.
 */
export function isBackstage(element: Element): boolean {
  if (element.matches('button[tabindex="-1"][aria-haspopup]'))
    return nearAncestors(element, 3).some((around) => hasDescendant(around, 'input'));
  if (!element.matches(':is(input, textarea, select)[tabindex="-1"]')) return false;
  const isPlainInput = element.matches('input:is([type=text], :not([type])):not([role])');
  if (isPlainInput && isClippedAway(element)) return true;
  // A read-only input may show a drop-down's choice, and the open list may hide the whole page.
  const hidden = closest(element, '[aria-hidden=true]');
  if (!hidden) return false;
  return !element.matches('[readonly]') || sizeUpTo(hidden, MAX_HELPER_SIZE) <= MAX_HELPER_SIZE;
}

export function isRadio(control: Element): boolean {
  if (control.matches(TOGGLES)) return control.matches('[type=radio], [role$=radio]');
  return isCalled(control, /^radio$/);
}

export function isDeclaredControl(element: Element): boolean {
  return (element.matches(DECLARED) && !isBackstage(element)) || isEditingHost(element);
}

export function hasOwnPointer(element: Element): boolean {
  const parent = parentOf(element);
  return (
    getComputedStyle(element).cursor === 'pointer' &&
    (!parent || getComputedStyle(parent).cursor !== 'pointer')
  );
}

export function isSwitchedOff(path: Element[]): boolean {
  const isOff = (element: Element): boolean =>
    element.matches('[aria-disabled=true], :disabled, [disabled]:not([disabled=false])') ||
    /disabled/.test(stateInClasses(classesOf(element)) ?? '');
  return path.some(isOff) || getComputedStyle(path[0]).cursor === 'not-allowed';
}

export function isChecked(control: Element): boolean {
  if (!control.matches(TOGGLES)) return isDrawnOn(control);
  // A hidden input may be out of sync with its visible switch.
  const goesByAria =
    !(control instanceof HTMLInputElement) ||
    (control.hasAttribute('aria-checked') && isUnseenControl(control));
  return goesByAria ? control.ariaChecked === 'true' : control.matches(':checked');
}

export function nativeOptionsOf(select: HTMLSelectElement): Option[] {
  return [...select.options].map((option) => ({
    label: fold(option.label),
    value: option.value,
    isDisabled: option.matches(':disabled'),
    isSelected: option.selected,
  }));
}
