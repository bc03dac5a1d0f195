/** Makes a field of a control and the parts around it. Seeing, acting and approvals all go by this. */

import { none } from '../../../widgets/none/page';
import { WIDGETS } from '../../../widgets/pages';
import { NATIVE, TOGGLES } from './controls';
import { isEditor } from './editors';
import { areEndsOfRange, type InputBox, inputBoxOf, inputsIn } from './input-box';
import type { PageField, Surroundings } from './widget';

/** A box such as a combobox stands for the input that it holds. These stand for themselves. */
const NO_WRAPPER = `${NATIVE}, ${TOGGLES}, [role=slider], [role=listbox]`;

function inputWrappedBy(control: Element): Element | undefined {
  if (control.matches(NO_WRAPPER) || isEditor(control)) return undefined;
  const inputs = inputsIn(control);
  return inputs.length === 1 || areEndsOfRange(inputs) ? inputs[0] : undefined;
}

function surroundingsOf(control: Element, isAlone: boolean): Surroundings {
  const isInput = control instanceof HTMLInputElement && control.matches(NATIVE);
  let box: InputBox | undefined;
  return {
    isAlone,
    inputBox: () => (isInput && !isAlone ? (box ??= inputBoxOf(control)) : undefined),
  };
}

export function noField(element: Element): PageField {
  return { widget: none, control: element, root: element, parts: [] };
}

export function fieldOfControl(element: Element, isAlone = false): PageField {
  const control = inputWrappedBy(element) ?? element;
  const surroundings = surroundingsOf(control, isAlone);
  for (const widget of WIDGETS) {
    const match = widget.recognise?.(control, surroundings);
    if (match) return { ...match, widget };
  }
  return noField(control);
}

/** The field that an element is only because a command names it. */
export function fieldOfTarget(element: Element): PageField | undefined {
  for (const widget of WIDGETS) {
    const match = widget.recogniseTarget?.(element);
    if (match) return { ...match, widget };
  }
  return undefined;
}
