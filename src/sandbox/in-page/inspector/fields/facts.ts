/** Collects what the daemon needs to know about a field in order to set it. */

import {
  closest,
  focusedElement,
  isWithin,
  parentOf,
  selfAndAncestors,
} from '../../perception/flat-tree';
import { isDrawn } from '../../perception/visibility';
import { duringBuild } from '../../playwright/shadowing';
import type { ElementRef, FieldFacts, FieldPart } from '../../protocol/fields';
import type { NoteKind } from '../../protocol/watcher';
import { DocumentInspector } from '../document-inspector';
import { isPasswordField } from '../password-fields';
import { WatcherNotes } from '../watcher-notes';
import { editorAround } from './editor-around';
import { isEditingHost, textOfPart } from './editors';
import { fieldFor } from './find-field';
import { hasWrapperCalled, MAX_BOXES } from './input-box';
import { labelOfField } from './labels';
import { isMarkedInvalid, problemOf } from './problems';
import { fieldOfTarget } from './recognise';
import { contentOfField, labelsOfParts } from './values';
import type { Member, PageField, PageTools } from './widget';

const HAS_POPUP =
  '[role=combobox], [aria-haspopup]:not([aria-haspopup=false]), [aria-autocomplete=list]';

/** Many libraries give a drop-down's input no role, but name it in a wrapper's class. */
const LIST_WRAPPER =
  /(^|[-_])((multi|tree)?select(?!-(none|all|text|auto)$)|cascader|combo-?box|auto-?complete)([-_]|$)/i;

function opensList(field: PageField): boolean {
  const { control, root } = field;
  if ([control, root, parentOf(control)].some((each) => each?.matches(HAS_POPUP))) return true;
  return control instanceof HTMLInputElement && hasWrapperCalled(field, LIST_WRAPPER);
}

export function refTo(element: Element, { document, refs }: DocumentInspector): ElementRef {
  return { document, id: refs.idOf(element), ref: refs.refOf(element) };
}

/**
 * Whether the page listens for keys but not input events, as for a barcode scanner. For a field in
 * a form, only listeners on the field or the form count.
 */
function wantsKeys(field: Element, watcherNotes: WatcherNotes): boolean {
  if (!(field instanceof HTMLInputElement)) return false;
  const around = [...selfAndAncestors(field)];
  if (around.some((element) => watcherNotes.has(element, 'input'))) return false;
  const listeners = field.form ? [field, field.form] : around;
  return listeners.some((element) => watcherNotes.has(element, 'keys'));
}

function partFacts(part: Element, page: DocumentInspector, member?: Member): FieldPart {
  const max = part.getAttribute('aria-valuemax');
  return {
    ...refTo(part, page),
    label: part.ariaLabel ?? '',
    value: textOfPart(part),
    max: max ? Number(max) : undefined,
    isChecked: false,
    ...member,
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

export function factsOf(field: PageField, page: DocumentInspector, tools: PageTools): FieldFacts {
  const { control, root, widget, parts } = field;
  const { watcherNotes, builder } = page;
  const input =
    control instanceof HTMLInputElement || control instanceof HTMLTextAreaElement
      ? control
      : undefined;
  const label = duringBuild(() => labelOfField(field, builder));
  const { values, isPartial = false, isMultiple = false } = contentOfField(field, builder);
  const members = widget.membersOf?.(field, labelsOfParts(builder));
  const around = [...selfAndAncestors(control)];
  const hasListener = (kind: NoteKind): boolean =>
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
    kind: widget.kind,
    type: typeOf(control, page),
    label: label.words,
    nameInForm: control.getAttribute('name') ?? undefined,
    formId: form && page.refs.idOf(form),
    root: refTo(root, page),
    parts:
      parts.length > 1 ? parts.map((part, index) => partFacts(part, page, members?.[index])) : [],
    values,
    spread: input?.value.length === 1 ? inputsFrom(input).map((part) => partFacts(part, page)) : [],
    isPartial,
    typed: '',
    problem: problemOf(field),
    isInvalid: isMarkedInvalid(field),
    placeholder: input?.placeholder ?? '',
    maxLength: input && input.maxLength >= 0 ? input.maxLength : undefined,
    isMultiple: isMultiple || control.matches('[multiple]'),
    isChecked: false,
    isDisabled: !tools.checks.isEnabled(control),
    isHidden: !isDrawn(root),
    hasTextValue: widget.hasTextValue === true,
    takesText: input ? !input.readOnly : isEditingHost(control),
    isCombobox: opensList(field) && !closest(control, 'search, [role=search]'),
    isSearch: closest(control, 'search, [role=search]') !== undefined,
    isActive: hasFocus || control.ariaExpanded === 'true',
    closesOnBlur: hasFocus && isAdHoc && !closest(control, 'form'),
    listensTo: {
      keys: hasListener('keys'),
      input: hasListener('input'),
      leaving: hasListener('leaving'),
    },
    wantsKeys: wantsKeys(control, watcherNotes),
    ...widget.facts?.(field, tools),
  };
}

export function factsOfField(
  element: Element,
  alone: boolean,
  page: DocumentInspector,
  tools: PageTools,
): FieldFacts {
  page.watcherNotes.collect();
  const field =
    fieldOfTarget(element) ??
    duringBuild(() => fieldFor(editorAround(element) ?? element, page.builder, alone));
  return factsOf(field, page, tools);
}
