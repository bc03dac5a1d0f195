/** Tells which control an element stands for, and how that control takes a value. */
import type { FieldFacts, FieldKind } from '../../protocol/acting';
import { closest, selfAndAncestors, selfAndDescendants, sizeUpTo } from '../dom';
import { drawnEditorOf, isEditingHost, textInside } from './editors';
import type { WatcherNotes } from '../watcher-notes';
import { nativeOptionsOf } from './option-lists';
import type { DocumentInspector } from '../document-inspector';

const NATIVE = 'input:not([type=hidden]), select, textarea';
const DRAWN_ROLES = /^(textbox|searchbox|combobox|listbox|slider|spinbutton|radiogroup)$/;
const TOGGLE_ROLES = /^(checkbox|radio|switch|menuitemcheckbox|menuitemradio)$/;
const PICKER_TYPES = /^(date|time|datetime-local|month|week|color|range)$/;
const BUTTON_TYPES = /^(button|submit|reset|image)$/;
const MAX_WRAPPER_SIZE = 5_000;
const MAX_LEVELS_TO_EDITOR = 10;

function roleOf(element: Element): string {
  return element.getAttribute('role') ?? '';
}

function isControl(element: Element): boolean {
  const role = roleOf(element);
  return (
    element.matches(NATIVE) ||
    isEditingHost(element) ||
    DRAWN_ROLES.test(role) ||
    TOGGLE_ROLES.test(role)
  );
}

function keysFieldIn(element: Element): Element | undefined {
  return [
    ...element.querySelectorAll(':is(textarea, [role=textbox]):not([aria-hidden=true])'),
  ].find(drawnEditorOf);
}

/** The hidden field of the editor that has drawn this element. */
function keysFieldAround(element: Element): Element | undefined {
  for (const around of [...selfAndAncestors(element)].slice(1, MAX_LEVELS_TO_EDITOR)) {
    const field = around === document.body ? undefined : keysFieldIn(around);
    if (field) return drawnEditorOf(field)?.root.contains(element) ? field : undefined;
  }
  return undefined;
}

function onlyControlIn(wrapper: Element): Element | undefined {
  if (sizeUpTo(wrapper, MAX_WRAPPER_SIZE) > MAX_WRAPPER_SIZE) return undefined;
  const controls = [...selfAndDescendants(wrapper)].slice(1).filter(isControl);
  const drawn = controls.filter(
    (control) => control.checkVisibility() && control.ariaHidden !== 'true',
  );
  const editors = drawn.filter((control) => isEditingHost(control) || drawnEditorOf(control));
  const isOnlyEditor = editors.length === 1 && !drawn.some((control) => control.matches('input'));
  if (isOnlyEditor) return editors[0];
  return drawn.length === 1 ? drawn[0] : undefined;
}

function kindOfInput(input: HTMLInputElement): FieldKind {
  if (input.type === 'file') return 'file';
  if (input.type === 'checkbox' || input.type === 'radio') return 'toggle';
  if (PICKER_TYPES.test(input.type)) return 'picker';
  if (BUTTON_TYPES.test(input.type)) return input.hasAttribute('aria-haspopup') ? 'popup' : 'none';
  const isCombobox = roleOf(input) === 'combobox' || input.parentElement?.role === 'combobox';
  if (input.readOnly) return isCombobox || input.hasAttribute('aria-haspopup') ? 'popup' : 'text';
  return isCombobox && !closest(input, 'search, [role=search]') ? 'typeahead' : 'text';
}

function kindOf(control: Element): FieldKind {
  const role = roleOf(control);
  if (control instanceof HTMLInputElement) return kindOfInput(control);
  if (control instanceof HTMLSelectElement) return 'select';
  if (drawnEditorOf(control) || isEditingHost(control))
    return role === 'combobox' ? 'typeahead' : 'editor';
  if (control instanceof HTMLTextAreaElement) return 'text';
  if (TOGGLE_ROLES.test(role)) return 'toggle';
  if (role === 'slider' || role === 'spinbutton') return 'stepper';
  if (control.querySelector('input[type=radio], [role=radio]')) return 'group';
  const opensList =
    role === 'combobox' || role === 'listbox' || control.hasAttribute('aria-haspopup');
  return opensList ? 'popup' : 'none';
}

/** The editor that this element is inside of, if it is not one itself. */
function editorAround(element: Element): Element | undefined {
  if (isControl(element) && !element.parentElement?.isContentEditable) return undefined;
  if (element.matches(NATIVE)) return undefined;
  const isEditable = (element as HTMLElement).isContentEditable;
  return isEditable ? [...selfAndAncestors(element)].find(isEditingHost) : keysFieldAround(element);
}

function controlFor(element: Element): Element {
  const isWrapper =
    /^(textbox|searchbox|spinbutton)$/.test(roleOf(element)) && kindOf(element) === 'none';
  if (isControl(element) && !isWrapper) return element;
  const labelled = (closest(element, 'label') as HTMLLabelElement | undefined)?.control;
  if (labelled) return labelled;
  if (kindOf(element) !== 'none') return element;
  const around = closest(element, '[role=checkbox], [role=radio], [role=switch], [role=combobox]');
  return onlyControlIn(element) ?? around ?? element;
}

/** A scanner's field, say. A listener on the whole page counts only for a field that no form sends. */
function wantsKeys(field: Element, watcherNotes: WatcherNotes): boolean {
  if (!(field instanceof HTMLInputElement)) return false;
  const around = [...selfAndAncestors(field)];
  if (around.some((element) => watcherNotes.has(element, 'input'))) return false;
  const listeners = field.form ? [field, field.form] : around;
  return listeners.some((element) => watcherNotes.has(element, 'keys'));
}

export function isCodeEditor(editor: Element): boolean {
  const isMonospaced = /mono|courier|consolas|menlo/i.test(getComputedStyle(editor).fontFamily);
  return drawnEditorOf(editor) !== undefined || (isEditingHost(editor) && isMonospaced);
}

function holdsAllLines(element: Element, keysField: Element): boolean {
  const lines = drawnEditorOf(keysField)?.lines ?? [];
  const isOneOfThem = lines.some((line) => line.contains(element));
  const isOnlyLine = lines.length === 1 && element.textContent === lines[0].textContent;
  return isOneOfThem ? isOnlyLine : lines.every((line) => element.contains(line));
}

function shownTextOf(control: Element, kind: FieldKind): string | undefined {
  if (kind === 'editor part' || isEditingHost(control)) return textInside(control);
  const lines = kind === 'editor' ? drawnEditorOf(control)?.lines : undefined;
  if (lines) return lines.map(textInside).join('\n');
  return control instanceof HTMLTextAreaElement ? control.value : undefined;
}

export function factsOfField(element: Element, page: DocumentInspector): FieldFacts {
  page.watcherNotes.collect();
  const editor = editorAround(element);
  const isPart = editor !== undefined && (isEditingHost(editor) || !holdsAllLines(element, editor));
  const control = isPart ? element : (editor ?? controlFor(element));
  const kind = isPart ? 'editor part' : kindOf(control);
  const { refs } = page;
  return {
    document: page.document,
    id: refs.idOf(control),
    ref: refs.refOf(control),
    kind,
    type: control instanceof HTMLInputElement ? control.type : roleOf(control) || control.localName,
    isMultiple: control.matches('select[multiple]'),
    isChecked: control.matches('input:checked, :not(input)[aria-checked=true]'),
    isExpanded: control.matches('[aria-expanded=true], [role=listbox]'),
    wantsKeys: wantsKeys(control, page.watcherNotes),
    isCode: isCodeEditor(editor ?? control),
    editor: isPart ? { ref: refs.refOf(editor), takesParts: isEditingHost(editor) } : undefined,
    options: control instanceof HTMLSelectElement ? nativeOptionsOf(control) : undefined,
    shownText: shownTextOf(control, kind),
  };
}
