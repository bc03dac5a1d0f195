/** Focusing and leaving a field. */

import { closest, focusedElement, isWithin, selfAndAncestors } from '../../perception/flat-tree';
import { boxOf } from '../../perception/geometry';
import { isEditingHost } from './editors';

const FOCUS_EVENTS = ['focus', 'focusin', 'blur', 'focusout'];
const PRESS_EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'];

/** The element that was focused without the page receiving focus events. */
let silentlyFocused: Element | undefined;
let formGuard: AbortController | undefined;

function silence(event: Event): void {
  event.stopImmediatePropagation();
}

function withoutFocusEvents(moveFocus: () => void): void {
  for (const type of FOCUS_EVENTS) addEventListener(type, silence, true);
  moveFocus();
  for (const type of FOCUS_EVENTS) removeEventListener(type, silence, true);
}

/**
 * Blurs that element silently too, so that the page gets a focus event the next time it is focused.
 */
export function endSilentFocus(): void {
  if (silentlyFocused && focusedElement() === silentlyFocused) withoutFocusEvents(blur);
  silentlyFocused = undefined;
}

export function blur(): void {
  (focusedElement() as HTMLElement | undefined)?.blur();
}

/** `isSilent` suppresses the focus events, for a field that would reopen its popup on focus. */
export function focus(element: Element, isSilent: boolean): boolean {
  const hasFocus = (): boolean => {
    const focused = focusedElement();
    return (
      focused !== undefined &&
      (isWithin(focused, element) || (isEditingHost(focused) && isWithin(element, focused)))
    );
  };
  if (hasFocus()) return true;
  const enter = (): void => (element as HTMLElement).focus();
  if (!isSilent) enter();
  else {
    withoutFocusEvents(enter);
    silentlyFocused = element;
    addEventListener('pointerdown', endSilentFocus, { capture: true, once: true });
  }
  return hasFocus();
}

/**
 * Simulates a click outside the field. The events go to an ancestor, which a click on the field
 * reaches anyway.
 */
export function pressBeside(root: Element): void {
  const outermost = closest(root, 'label') ?? root;
  const isLarger = (around: Element): boolean =>
    boxOf(around).height > 2 * boxOf(outermost).height + 20;
  const beside =
    [...selfAndAncestors(outermost)].find(
      (around) => around.matches('form, [role=dialog]') || isLarger(around),
    ) ?? document.body;
  const { x, y } = boxOf(beside);
  for (const type of PRESS_EVENTS)
    beside.dispatchEvent(
      new PointerEvent(type, {
        bubbles: true,
        composed: true,
        cancelable: true,
        clientX: x,
        clientY: y,
      }),
    );
}

/**
 * Stops Enter from submitting a form: by the browser's click on the submit button, or by a `keyup`
 * handler.
 */
export function guardForms(isOn: boolean): void {
  formGuard?.abort();
  if (!isOn) return;
  formGuard = new AbortController();
  const stop = (event: Event): void => {
    const isOnButton = (event.composedPath()[0] as Element).matches?.(
      'button, [type=submit], [type=image]',
    );
    if (event.type === 'click' && !(event.isTrusted && isOnButton)) return;
    event.preventDefault();
    silence(event);
  };
  for (const type of ['submit', 'click', 'keyup'])
    addEventListener(type, stop, { capture: true, signal: formGuard.signal });
}
