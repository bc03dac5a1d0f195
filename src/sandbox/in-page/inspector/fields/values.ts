/** Reads the value of a control or a field. */

import { secretElements } from '../../playwright/shadowing';
import { TreeBuilder } from '../../playwright/tree-builder';
import { type Facts, PASSWORD_MASK } from '../../protocol/reading';
import { editorTextOf, textInside } from './editors';
import { labelOfField } from './labels';
import { fieldOfControl } from './recognise';
import type { Content, LabelOf, PageField } from './widget';

const TYPES_WITH_FORMAT = ['date', 'time', 'datetime-local', 'month', 'week', 'color', 'file'];
const TYPES_WITHOUT_VALUE = ['checkbox', 'radio', 'button', 'submit', 'reset', 'image'];
const ROLES_WITH_NUMBER = ['slider', 'spinbutton', 'progressbar', 'meter'];

function inputFacts(input: HTMLInputElement): Partial<Facts> {
  if (TYPES_WITHOUT_VALUE.includes(input.type)) return {};
  const type = TYPES_WITH_FORMAT.includes(input.type) ? input.type : undefined;
  const fileNames = input.files && [...input.files].map(({ name }) => name).join(', ');
  return { type, value: fileNames ?? input.value };
}

/** A control's exact value. Empty for any other element. */
export function controlFacts(element: Element, role: string): Partial<Facts> {
  if (element instanceof HTMLInputElement) return inputFacts(element);
  if (secretElements.has(element)) return { value: PASSWORD_MASK };
  if (element instanceof HTMLSelectElement)
    return { value: [...element.selectedOptions].map(({ label }) => label).join(', ') };
  const editor = editorTextOf(element);
  if (editor) return { value: editor.text, partial: editor.isPartial || undefined };
  if (element instanceof HTMLTextAreaElement) return { value: element.value };
  if (role === 'textbox' && !element.querySelector('input, textarea, [contenteditable]'))
    return { value: textInside(element) };
  if (!ROLES_WITH_NUMBER.includes(role)) return {};
  const native = element.matches('progress[value], meter')
    ? String((element as HTMLMeterElement).value)
    : undefined;
  return {
    value:
      element.getAttribute('aria-valuetext') ?? element.getAttribute('aria-valuenow') ?? native,
  };
}

export function labelsOfParts(builder: TreeBuilder): LabelOf {
  return (part) => labelOfField(fieldOfControl(part), builder).words;
}

/** A field's value, as a person sees it. */
export function contentOfField(field: PageField, builder: TreeBuilder): Content {
  return field.widget.read(field, labelsOfParts(builder));
}

/** A field's value as one string. Passwords are masked when this runs inside `duringBuild`. */
export function shownValueOf(field: PageField, builder: TreeBuilder): string {
  if (field.parts.some((part) => secretElements.has(part))) return PASSWORD_MASK;
  const { values } = contentOfField(field, builder);
  return field.widget.format?.(field, values) ?? values.join(', ');
}
