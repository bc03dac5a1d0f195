/** Describes the focused element and its native picker, for the live view. */

import { focusedElement } from '../perception/flat-tree';
import type { Focused, Picker } from '../protocol/acting';
import { fold } from '../protocol/words';
import { DocumentInspector } from './document-inspector';
import { nativeOptionsOf } from './fields/controls';
import { isPasswordField } from './password-fields';

const HAS_NATIVE_PICKER =
  'select:not([multiple]), input:is([type=date], [type=time], [type=datetime-local], [type=month], [type=week], [type=color])';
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

type Options = NonNullable<Picker['options']>;

/** The first options that contain `search`, and the count of the rest. */
function listOf(options: Options, search = ''): Pick<Picker, 'options' | 'moreOptions'> {
  const plain = (words: string): string => fold(words.normalize('NFKC')).toLowerCase();
  const wanted = plain(search);
  const matches = options.filter(({ label, group = '' }) =>
    plain(`${group} ${label}`).includes(wanted),
  );
  return {
    options: matches.slice(0, MAX_OPTIONS),
    moreOptions: Math.max(0, matches.length - MAX_OPTIONS),
  };
}

function shownOptionsOf(select: HTMLSelectElement): Options {
  const isHidden = (element: Element | null): boolean =>
    element !== null && getComputedStyle(element).display === 'none';
  return nativeOptionsOf(select).flatMap((option, index) => {
    const element = select.options[index];
    const group = element.closest('optgroup');
    return isHidden(element) || isHidden(group) ? [] : { ...option, group: group?.label };
  });
}

export function pickerOf(
  element: Element,
  page: DocumentInspector,
  search?: string,
): Picker | undefined {
  const isSelect = element instanceof HTMLSelectElement;
  // A select that shows several rows is rendered in the page, and opens no picker.
  if (!element.matches(HAS_NATIVE_PICKER) || (isSelect && element.size > 1)) return undefined;
  if (element.matches(':disabled, input[readonly]')) return undefined;
  const { document, id, name } = page.identify(element);
  const { type, value, min, max } = element as HTMLInputElement;
  if (!isSelect) return { document, id, label: name, type, value, min, max };
  return {
    document,
    id,
    label: page.builder.nameOf(element),
    type: 'select',
    value,
    ...listOf(shownOptionsOf(element), search),
  };
}

function suggestionsOf(input: HTMLInputElement, page: DocumentInspector): Picker | undefined {
  if (!input.list || input.readOnly || input.matches(`${HAS_NATIVE_PICKER}, [type=range]`))
    return undefined;
  const offered = [...input.list.options]
    .filter(({ disabled, value }) => !disabled && value && value !== input.value)
    .map(({ value, label }) => ({
      value,
      label: label && label !== value ? `${value} (${fold(label)})` : value,
      isDisabled: false,
      isSelected: false,
    }));
  const list = listOf(offered, input.value);
  if (!list.options?.length) return undefined;
  const { document, id, name } = page.identify(input);
  return { document, id, label: name, type: 'datalist', value: '', ...list };
}

/** Searches the page, since `showPicker()` or a label can open the picker of another element. */
export function openPickerOf(page: DocumentInspector): Picker | undefined {
  const roots = CSS.supports('selector(:open)') ? page.mutations.roots : [];
  const [open] = roots.flatMap((root) => root.querySelector(':is(select, input):open') ?? []);
  if (open) return pickerOf(open, page);
  const focused = focusedElement();
  return focused instanceof HTMLInputElement ? suggestionsOf(focused, page) : undefined;
}
