/** Tells which elements are controls: by their role or tag, or by how they are drawn. */

import { classesOf, closest, parentOf } from '../../perception/flat-tree';
import { boxOf, middleOfBox } from '../../perception/geometry';
import { isDrawn } from '../../perception/visibility';
import type { Option } from '../../protocol/fields';
import { fold } from '../../protocol/words';
import { stateInClasses } from '../classes';
import { frameOf, iconsIn, isUnseenControl, knobOf } from './boxes';
import { isEditingHost } from './editors';

export const NATIVE =
  'input:not([type=hidden], [type=button], [type=submit], [type=reset], [type=image]), select, textarea';
export const TOGGLES =
  'input:is([type=checkbox], [type=radio]), :is([role=checkbox], [role=radio], [role=switch], [role=menuitemcheckbox], [role=menuitemradio])';
export const OPENS_LIST = '[role=combobox], [aria-haspopup=listbox], [aria-haspopup=tree]';
export const DECLARED = `${NATIVE}, ${TOGGLES}, ${OPENS_LIST}, [role=textbox], [role=searchbox], [role=slider], [role=spinbutton], [role=listbox]`;

/** A library's copy for the form's sake, or the arrow beside an input. */
export function isBackstage(element: Element): boolean {
  if (element.matches('button[tabindex="-1"][aria-haspopup]')) return true;
  return (
    element.matches(':is(input, textarea, select)[tabindex="-1"]') &&
    closest(element, '[aria-hidden=true]') !== undefined
  );
}

export function isRadio(control: Element): boolean {
  return control.matches('[type=radio], [role$=radio]');
}

export function isDeclaredControl(element: Element): boolean {
  return (element.matches(DECLARED) && !isBackstage(element)) || isEditingHost(element);
}

/** With no role, a drop-down is a framed box that takes the focus or a press, with an arrow at its end or a hidden input. */
export function looksLikeChoice(element: Element): boolean {
  const isFocusable = element.matches('[tabindex]:not([tabindex="-1"])');
  if (element.matches('[role], a, button, summary, th, td')) return false;
  const showsInputWhenPressed =
    (isFocusable || element.firstElementChild?.matches('[tabindex="0"]') === true) &&
    element.querySelectorAll('input:is(:not([type]), [type=text])').length === 1;
  if (
    !isFocusable &&
    !showsInputWhenPressed &&
    (!element.firstElementChild || !hasOwnPointer(element))
  )
    return false;
  const frame = boxOf(element).width >= 60 ? frameOf(element) : undefined;
  if (
    !frame ||
    [...frame.querySelectorAll(DECLARED)].some(isDrawn) ||
    boxOf(frame).width > boxOf(element).width + 80
  )
    return false;
  const { left, right } = boxOf(frame);
  const isAtEnd = (icon: Element): boolean =>
    (getComputedStyle(frame).direction === 'rtl'
      ? boxOf(icon).left - left
      : right - boxOf(icon).right) < 24;
  const hasDrawnArrow = getComputedStyle(element, '::after').position === 'absolute';

  return hasDrawnArrow || showsInputWhenPressed || iconsIn(frame).some(isAtEnd);
}

export function hasOwnPointer(element: Element): boolean {
  const parent = parentOf(element);
  return (
    getComputedStyle(element).cursor === 'pointer' &&
    (!parent || getComputedStyle(parent).cursor !== 'pointer')
  );
}

export function looksLikeSwitch(element: Element): boolean {
  return (
    element.firstElementChild !== null &&
    knobOf(element) !== undefined &&
    getComputedStyle(element).cursor === 'pointer' &&
    ![element, parentOf(element) ?? element].some(
      (each) => closest(each, TOGGLES) ?? each.querySelector(TOGGLES),
    )
  );
}

export function isControl(element: Element): boolean {
  return isDeclaredControl(element) || looksLikeSwitch(element) || looksLikeChoice(element);
}

export function isSwitchedOff(path: Element[]): boolean {
  const isOff = (element: Element): boolean =>
    element.matches('[aria-disabled=true], :disabled, [disabled]') ||
    /disabled/.test(stateInClasses(classesOf(element)) ?? '');
  return path.some(isOff) || getComputedStyle(path[0]).cursor === 'not-allowed';
}

export function isChecked(control: Element): boolean {
  const knob = control.matches(TOGGLES) ? undefined : knobOf(control);
  if (knob)
    return (
      middleOfBox(boxOf(knob)).x > middleOfBox(boxOf(control)).x !==
      (getComputedStyle(control).direction === 'rtl')
    );
  // A hidden input may be out of step with the switch that is drawn for it.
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
