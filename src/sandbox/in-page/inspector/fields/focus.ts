/** Entering and leaving a field. */

import { closest, focusedElement, isWithin, selfAndAncestors } from '../../perception/flat-tree';
import { boxOf } from '../../perception/geometry';
import { isEditingHost } from './editors';

const FOCUS_EVENTS = ['focus', 'focusin', 'blur', 'focusout'];
const PRESS_EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'];

/** It has the focus, and the page believes that it has not. */
let unheardFocus: Element | undefined;
let formGuard: AbortController | undefined;

function silence(event: Event): void {
  event.stopImmediatePropagation();
}

function unheard(moveFocus: () => void): void {
  for (const type of FOCUS_EVENTS) addEventListener(type, silence, true);
  moveFocus();
  for (const type of FOCUS_EVENTS) removeEventListener(type, silence, true);
}

/** So that the page hears of it when the field is next entered. */
export function endUnheardFocus(): void {
  if (unheardFocus && focusedElement() === unheardFocus) unheard(blur);
  unheardFocus = undefined;
}

export function blur(): void {
  (focusedElement() as HTMLElement | undefined)?.blur();
}

/** A field that opens when it gets the focus would cover the page again, so it gets it unheard. */
export function focus(element: Element, isUnheard: boolean): boolean {
  const hasFocus = (): boolean => {
    const focused = focusedElement();
    return (
      focused !== undefined &&
      (isWithin(focused, element) || (isEditingHost(focused) && isWithin(element, focused)))
    );
  };
  if (hasFocus()) return true;
  const enter = (): void => (element as HTMLElement).focus();
  if (!isUnheard) enter();
  else {
    unheard(enter);
    unheardFocus = element;
    addEventListener('pointerdown', endUnheardFocus, { capture: true, once: true });
  }
  return hasFocus();
}

/** It goes to a box around the field, which a press on the field itself has reached already. */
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

/** Enter makes the browser click the form's button, and many a page sends its form when the key comes up. */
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
