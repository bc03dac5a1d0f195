/**
 * Builds a field from a control and the parts around it. Snapshots, actions and approvals all use
 * this.
 */

import { none } from '../../../widgets/none/page';
import { WIDGETS } from '../../../widgets/pages';
import { isDeclaredControl, NATIVE, TOGGLES } from './controls';
import { isEditor } from './editors';
import { areEndsOfRange, inputBoxOf, inputsIn } from './input-box';
import { comboboxUnder, searchInputOver } from './search-overlay';
import type { InputBox, Match, PageField, PageWidget, Surroundings } from './widget';

/** A wrapper such as a combobox resolves to the input inside it. These elements never do. */
const NO_WRAPPER = `${NATIVE}, ${TOGGLES}, [role=slider], [role=listbox]`;

export function isControl(element: Element): boolean {
  return isDeclaredControl(element) || WIDGETS.some((widget) => widget.looksLike?.(element));
}

/**
 * Like `isControl`, but accepts weaker evidence. Use it only for an element or label that a command
 * names.
 */
export function mayBeControl(element: Element): boolean {
  return isControl(element) || WIDGETS.some((widget) => widget.mayBe?.(element));
}

function inputWrappedBy(control: Element): Element | undefined {
  const search = searchInputOver(comboboxUnder(control) ?? control);
  if (search) return search;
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

export function isField({ widget }: PageField): boolean {
  return widget !== none;
}

/** The field from the first widget that matches. */
export function firstMatch(
  match: (widget: PageWidget) => Match | undefined,
): PageField | undefined {
  for (const widget of WIDGETS) {
    const found = match(widget);
    if (found) return { ...found, widget };
  }
  return undefined;
}

export function fieldOfControl(element: Element, isAlone = false): PageField {
  const control = inputWrappedBy(element) ?? element;
  const surroundings = surroundingsOf(control, isAlone);
  return firstMatch((widget) => widget.recognise?.(control, surroundings)) ?? noField(control);
}

/**
 * The field for an element that counts as one only when a command targets it, such as a table cell.
 */
export function fieldOfTarget(element: Element): PageField | undefined {
  return firstMatch((widget) => widget.recogniseTarget?.(element));
}
