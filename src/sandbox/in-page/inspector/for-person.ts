/** What the live view needs to know of the element that a person is using. */

import { focusedElement } from '../perception/flat-tree';
import type { Focused, Picker } from '../protocol/acting';
import { DocumentInspector } from './document-inspector';
import { nativeOptionsOf } from './fields/controls';
import { isPasswordField } from './password-fields';

const PICKED =
  'select:not([multiple], [size]), input:is([type=date], [type=time], [type=datetime-local], [type=month], [type=week], [type=color])';
const MAX_OPTIONS = 1_000;

function textOf(element: Element): string | undefined {
  if (element.matches('input, textarea')) return (element as HTMLInputElement).value;
  return (element as HTMLElement).isContentEditable ? (element.textContent ?? '') : undefined;
}

export function focusedOf(page: DocumentInspector): Focused | undefined {
  const element = focusedElement();
  if (!element || element === document.body) return undefined;
  page.watcherNotes.collect();
  const isFrame = element.matches('iframe, frame');
  return {
    ...page.identify(element),
    isFrame,
    isPassword: isPasswordField(element, page) || element.matches('input[autocomplete$=password]'),
    hidesFocus: isFrame || page.watcherNotes.has(element, 'closed host'),
    value: textOf(element),
  };
}

export function pickerOf(element: Element, page: DocumentInspector): Picker | undefined {
  if (!element.matches(PICKED) || element.matches(':disabled, [readonly]')) return undefined;
  const { document, id, name } = page.identify(element);
  const { type, value, min, max } = element as HTMLInputElement;
  if (!(element instanceof HTMLSelectElement))
    return { document, id, label: name, type, value, min, max };
  return {
    document,
    id,
    label: page.builder.nameOf(element),
    type: 'select',
    value,
    options: nativeOptionsOf(element).slice(0, MAX_OPTIONS),
  };
}
