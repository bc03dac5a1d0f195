/** All that the daemon needs to know of a field in order to set it. */

import { Actionability } from '../../playwright/actionability';
import { duringBuild } from '../../playwright/shadowing';
import type { ElementRef, FieldFacts, FieldPart, Option } from '../../protocol/fields';
import type { NoteKind } from '../../protocol/watcher';
import { fold } from '../../protocol/words';
import { DocumentInspector } from '../document-inspector';
import { closest, focusedElement, isDrawn, isWithin, parentOf, selfAndAncestors } from '../dom';
import { isPasswordField } from '../password-fields';
import { WatcherNotes } from '../watcher-notes';
import { isRadio } from './controls';
import { holdsAllLines, isCodeEditor, isEditingHost } from './editors';
import { editorAround, fieldFor } from './find-field';
import { labelOfField, problemOf } from './labels';
import { fieldOfControl, MAX_BOXES, type PageField } from './recognise';
import { contentOfField, isChecked, textOfPart } from './values';

const HAS_POPUP =
  '[role=combobox], [aria-haspopup]:not([aria-haspopup=false]), [aria-autocomplete=list]';

export function refTo(element: Element, { document, refs }: DocumentInspector): ElementRef {
  return { document, id: refs.idOf(element), ref: refs.refOf(element) };
}

export function nativeOptionsOf(select: HTMLSelectElement): Option[] {
  return [...select.options].map((option) => ({
    label: fold(option.label),
    value: option.value,
    isDisabled: option.matches(':disabled'),
    isSelected: option.selected,
  }));
}

/** A scanner's field, say. A listener on the whole page counts only for a field that no form sends. */
function wantsKeys(field: Element, watcherNotes: WatcherNotes): boolean {
  if (!(field instanceof HTMLInputElement)) return false;
  const around = [...selfAndAncestors(field)];
  if (around.some((element) => watcherNotes.has(element, 'input'))) return false;
  const listeners = field.form ? [field, field.form] : around;
  return listeners.some((element) => watcherNotes.has(element, 'keys'));
}

function partFacts(part: Element, { kind }: PageField, page: DocumentInspector): FieldPart {
  const max = part.getAttribute('aria-valuemax');
  return {
    ...refTo(part, page),
    label:
      kind === 'group'
        ? labelOfField(fieldOfControl(part), page.builder).words
        : (part.ariaLabel ?? ''),
    value: textOfPart(part),
    max: max ? Number(max) : undefined,
    isChecked: kind === 'group' && isChecked(part),
  };
}

function inputsFrom(input: Element): Element[] {
  const around = [...selfAndAncestors(input)].slice(1, 4);
  const row = around.find((element) => element.querySelectorAll('input').length > 1);
  const inputs = [...(row?.querySelectorAll('input:not([type=hidden])') ?? [])];
  return inputs.length > MAX_BOXES ? [] : inputs.slice(inputs.indexOf(input));
}

function typeOf(control: Element, page: DocumentInspector): string {
  if (!(control instanceof HTMLInputElement)) return control.role || control.localName;
  return isPasswordField(control, page) ? 'password' : control.type;
}

export function factsOf(
  field: PageField,
  page: DocumentInspector,
  checks: Actionability,
): FieldFacts {
  const { control, root, kind, parts } = field;
  const { watcherNotes, builder } = page;
  const input =
    control instanceof HTMLInputElement || control instanceof HTMLTextAreaElement
      ? control
      : undefined;
  const label = duringBuild(() => labelOfField(field, builder));
  const { values, isPartial = false, hasChips = false } = contentOfField(field, builder);
  const around = [...selfAndAncestors(control)];
  const isHeard = (kind: NoteKind): boolean =>
    around.some((element) => watcherNotes.has(element, kind));
  const focused = focusedElement();
  const hasFocus = focused !== undefined && isWithin(focused, root);
  const form = input?.form ?? closest(control, 'form, dialog, [role=dialog]');
  const isAdHoc =
    label.holder !== undefined ||
    !label.words ||
    closest(control, 'td, [role=gridcell]') !== undefined;
  return {
    ...refTo(control, page),
    kind,
    type: typeOf(control, page),
    label: label.words,
    nameInForm: control.getAttribute('name') ?? undefined,
    formId: form && page.refs.idOf(form),
    root: refTo(root, page),
    parts: parts.length > 1 ? parts.map((part) => partFacts(part, field, page)) : [],
    values,
    spread:
      input?.value.length === 1
        ? inputsFrom(input).map((part) => partFacts(part, field, page))
        : [],
    isPartial,
    typed: kind === 'choice' ? (input?.value ?? '') : '',
    problem: problemOf(field),
    placeholder: input?.placeholder ?? '',
    maxLength: input && input.maxLength >= 0 ? input.maxLength : undefined,
    isMultiple:
      hasChips || control.matches('[multiple]') || (kind === 'group' && !isRadio(parts[0])),
    isChecked: kind === 'toggle' && isChecked(control),
    isDisabled: !checks.isEnabled(control),
    takesText: input
      ? !input.readOnly && (kind !== 'choice' || isDrawn(input))
      : isEditingHost(control),
    isCombobox:
      [control, root, parentOf(control)].some((each) => each?.matches(HAS_POPUP)) &&
      !closest(control, 'search, [role=search]'),
    isSearch: closest(control, 'search, [role=search]') !== undefined,
    isActive: hasFocus || control.ariaExpanded === 'true',
    isFleeting: hasFocus && isAdHoc && !closest(control, 'form'),
    heard: { keys: isHeard('keys'), input: isHeard('input'), leaving: isHeard('leaving') },
    wantsKeys: wantsKeys(control, watcherNotes),
    isCode: isCodeEditor(control),
    options: control instanceof HTMLSelectElement ? nativeOptionsOf(control) : undefined,
  };
}

export function factsOfField(
  element: Element,
  alone: boolean,
  page: DocumentInspector,
  checks: Actionability,
): FieldFacts {
  page.watcherNotes.collect();
  const editor = editorAround(element);
  const isPart = editor !== undefined && (isEditingHost(editor) || !holdsAllLines(element, editor));
  if (!isPart)
    return factsOf(
      duringBuild(() => fieldFor(editor ?? element, page.builder, alone)),
      page,
      checks,
    );
  return {
    ...factsOf(
      { kind: 'editor part', control: element, root: element, parts: [element] },
      page,
      checks,
    ),
    isCode: isCodeEditor(editor),
    editor: { ref: page.refs.refOf(editor), takesParts: isEditingHost(editor) },
  };
}
