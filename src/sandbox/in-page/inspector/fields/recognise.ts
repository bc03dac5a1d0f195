/** Makes a field of a control and the parts around it. Seeing, acting and approvals all go by this. */

import type { FieldKind } from '../../protocol/fields';
import {
  closest,
  isDrawn,
  isWithin,
  parentOf,
  selfAndAncestors,
  selfAndDescendants,
  sizeUpTo,
} from '../dom';
import { boxOf, frameOf, holdsMiddleOf, iconsIn, isUnseenControl, knobOf } from './boxes';
import { type DrawnValue, drawnValuesIn } from './drawn-values';
import { drawnEditorOf, isEditingHost } from './editors';

export const NATIVE =
  'input:not([type=hidden], [type=button], [type=submit], [type=reset], [type=image]), select, textarea';
export const TOGGLES =
  'input:is([type=checkbox], [type=radio]), :is([role=checkbox], [role=radio], [role=switch], [role=menuitemcheckbox], [role=menuitemradio])';
const OPENS_LIST = '[role=combobox], [aria-haspopup=listbox], [aria-haspopup=tree]';
const DECLARED = `${NATIVE}, ${TOGGLES}, ${OPENS_LIST}, [role=textbox], [role=searchbox], [role=slider], [role=spinbutton], [role=listbox]`;
const POPUPS = '[role=listbox], [role=menu], [role=dialog]';
const PICKER_TYPES = /^(date|time|datetime-local|month|week|color|range)$/;
const MIN_BOXES = 4;
export const MAX_BOXES = 12;
const MAX_GROUP_SIZE = 600;

export interface PageField {
  kind: FieldKind;
  /** The part that takes the focus, or the first of them. */
  control: Element;
  root: Element;
  parts: Element[];
}

/** A library's copy for the form's sake, or the arrow beside an input. */
export function isBackstage(element: Element): boolean {
  if (element.matches('button[tabindex="-1"][aria-haspopup]')) return true;
  return (
    element.matches(':is(input, textarea, select)[tabindex="-1"]') &&
    closest(element, '[aria-hidden=true]') !== undefined
  );
}

export function isRadio(control: Element): boolean {
  return control.matches('[type=radio], [role$=radio]');
}

export function isDeclaredControl(element: Element): boolean {
  return (element.matches(DECLARED) && !isBackstage(element)) || isEditingHost(element);
}

/** With no role, a drop-down is a framed box that takes the focus or a press, with an arrow at its end. */
function looksLikeChoice(element: Element): boolean {
  const isFocusable = element.matches('[tabindex]:not([tabindex="-1"])');
  if (element.matches('[role], a, button, summary')) return false;
  if (!isFocusable && (!element.firstElementChild || !hasOwnPointer(element))) return false;
  const frame = boxOf(element).width >= 60 ? frameOf(element) : undefined;
  if (
    !frame ||
    [...frame.querySelectorAll(DECLARED)].some(isDrawn) ||
    boxOf(frame).width > boxOf(element).width + 80
  )
    return false;
  const { left, right } = boxOf(frame);
  const isAtEnd = (icon: Element): boolean =>
    (getComputedStyle(frame).direction === 'rtl'
      ? boxOf(icon).left - left
      : right - boxOf(icon).right) < 24;
  const hasDrawnArrow = getComputedStyle(element, '::after').position === 'absolute';
  return hasDrawnArrow || iconsIn(frame).some(isAtEnd);
}

function hasOwnPointer(element: Element): boolean {
  const parent = parentOf(element);
  return (
    getComputedStyle(element).cursor === 'pointer' &&
    (!parent || getComputedStyle(parent).cursor !== 'pointer')
  );
}

function looksLikeSwitch(element: Element): boolean {
  return (
    element.firstElementChild !== null &&
    knobOf(element) !== undefined &&
    getComputedStyle(element).cursor === 'pointer' &&
    ![element, parentOf(element) ?? element].some(
      (each) => closest(each, TOGGLES) ?? each.querySelector(TOGGLES),
    )
  );
}

export function isControl(element: Element): boolean {
  return isDeclaredControl(element) || looksLikeSwitch(element) || looksLikeChoice(element);
}

/** What is drawn in place of a hidden native control: its label, or the element after it. */
function skinOf(control: Element): Element | undefined {
  const label = [...((control as HTMLInputElement).labels ?? [])].find(isDrawn);
  const next = control.nextElementSibling;
  return (
    label ??
    (next && !next.matches('button, a') && isDrawn(next) && boxOf(next).height > 0
      ? next
      : undefined)
  );
}

function toggleRootOf(control: Element): Element {
  const label = closest(control, 'label');
  if (label) return label;
  if (!isUnseenControl(control)) return control;
  const parent = parentOf(control);
  const wrapsOnlyThis =
    parent && parent.querySelectorAll(DECLARED).length === 1 && boxOf(parent).height > 2;
  const isSmall = parent && boxOf(parent).height < 64 && boxOf(parent).width < 240;
  if (wrapsOnlyThis && isSmall && isDrawn(control) && !parent.querySelector('button, a'))
    return parent;
  return skinOf(control) ?? control;
}

function inputsIn(root: Element): HTMLInputElement[] {
  const isOwn = (input: Element): boolean => {
    const popup = closest(input, POPUPS);
    return (
      isDrawn(input) && !isBackstage(input) && !(popup && popup !== root && isWithin(popup, root))
    );
  };
  return [...selfAndDescendants(root)].filter(
    (element) => element.matches(NATIVE) && isOwn(element),
  ) as HTMLInputElement[];
}

function boxesAround(input: HTMLInputElement): PageField | undefined {
  const isBox = (each: HTMLInputElement): boolean =>
    each.localName === 'input' &&
    !each.matches(TOGGLES) &&
    (each.maxLength === 1 || boxOf(each).width <= 1.6 * boxOf(each).height);
  if (!isBox(input) || isUnseenControl(input)) return undefined;
  const root = [...selfAndAncestors(input)]
    .slice(1, 6)
    .find((around) => around.querySelectorAll('input').length >= MIN_BOXES);
  if (!root || root.matches('tr, [role=row]') || root.querySelectorAll('input').length > MAX_BOXES)
    return undefined;
  const parts = inputsIn(root).filter(isBox);
  const isOneRow = parts.every((part) => Math.abs(boxOf(part).top - boxOf(input).top) < 3);
  const isCode =
    isOneRow &&
    parts.length >= MIN_BOXES &&
    parts.every((part) => part.maxLength <= 1 || part.maxLength >= parts.length);
  return isCode ? { kind: 'boxes', control: parts[0], root, parts } : undefined;
}

function segmentsAround(segment: Element): PageField | undefined {
  const root = closest(segment, '[role=group]');
  const parts = [...(root?.querySelectorAll('[role=spinbutton]:not(input)') ?? [])];
  const isOneLine = parts.every((part) => Math.abs(boxOf(part).top - boxOf(segment).top) < 3);
  return root && parts.length > 1 && isOneLine
    ? { kind: 'segments', control: parts[0], root, parts }
    : undefined;
}

function areEndsOfRange(inputs: HTMLInputElement[]): boolean {
  const lookOf = (input: HTMLInputElement): string =>
    `${input.type} ${input.role} ${input.classList[0]}`;
  return (
    inputs.length === 2 &&
    lookOf(inputs[0]) === lookOf(inputs[1]) &&
    Math.abs(boxOf(inputs[0]).top - boxOf(inputs[1]).top) < 3
  );
}

/** Whether the value is drawn beside or over the input, rather than held in it. */
function drawsItsValue(input: HTMLInputElement, root: Element): boolean {
  if (root === input || input.type === 'password') return false;
  if (boxOf(input).width <= 2 || isUnseenControl(input))
    return !input.value || drawnValuesIn(root, input).length > 0;
  const isChosen = ({ box, chip }: DrawnValue): boolean =>
    chip
      ? iconsIn(chip).length > 0 || input.matches(OPENS_LIST)
      : !input.value && holdsMiddleOf(boxOf(input), box);
  return drawnValuesIn(root, input).some(isChosen);
}

function fieldOfInput(input: HTMLInputElement, alone: boolean): PageField {
  const single = (kind: FieldKind, root: Element = input): PageField => ({
    kind,
    control: input,
    root,
    parts: [input],
  });
  if (input.type === 'file')
    return single(
      'file',
      isUnseenControl(input) ? (closest(input, 'label') ?? parentOf(input)) : input,
    );
  if (input.type === 'range' && isUnseenControl(input))
    return single(
      'stepper',
      [...selfAndAncestors(input)].find((each) => !isUnseenControl(each)),
    );
  if (PICKER_TYPES.test(input.type)) return single('picker');
  if (alone) return single('text');
  const boxes = boxesAround(input);
  if (boxes) return boxes;

  const combobox = parentOf(input) && closest(parentOf(input) as Element, OPENS_LIST);
  const isInItsList = combobox && !inputsIn(combobox).includes(input);
  const outer = combobox && !isInItsList ? combobox : input;
  const frame = frameOf(input) ?? outer;
  const root = isWithin(frame, outer) ? outer : frame;
  const inputs = inputsIn(root);
  if (areEndsOfRange(inputs)) return { kind: 'text', control: inputs[0], root, parts: inputs };
  if (inputs.length > 1) return single('text');
  return single(drawsItsValue(input, root) ? 'choice' : 'text', root);
}

export function fieldOfControl(control: Element, alone = false): PageField {
  const single = (kind: FieldKind, root = control): PageField => ({
    kind,
    control,
    root,
    parts: [control],
  });
  if (control.matches(TOGGLES)) return single('toggle', toggleRootOf(control));
  if (control instanceof HTMLInputElement && control.matches(NATIVE))
    return fieldOfInput(control, alone);
  if (control instanceof HTMLSelectElement) return single('select');
  if (control.role === 'spinbutton' && !control.querySelector('input'))
    return (alone ? undefined : segmentsAround(control)) ?? single('stepper');
  if (drawnEditorOf(control) || isEditingHost(control))
    return single(control.role === 'combobox' ? 'text' : 'editor');
  if (control instanceof HTMLTextAreaElement) {
    const frame = frameOf(control);
    return single('text', frame && inputsIn(frame).length === 1 ? frame : control);
  }
  if (control.role === 'slider') return single('stepper');
  if (control.role === 'listbox') return single('choice');

  const [input, ...others] = inputsIn(control);
  if (input && (!others.length || areEndsOfRange([input, ...others])))
    return fieldOfControl(input, alone);
  if (looksLikeSwitch(control)) return single('toggle');
  if (!control.matches(`${OPENS_LIST}, [aria-haspopup]`) && !looksLikeChoice(control))
    return single('none');
  const frame = frameOf(control);
  return single('choice', frame && !inputsIn(frame).length ? frame : control);
}

/** A hidden checkbox, select or file input is a field while something is drawn for it. */
function isPresent(control: Element): boolean {
  return (
    isDrawn(control) ||
    (control.matches(`${TOGGLES}, [type=file]`) && isDrawn(fieldOfControl(control).root))
  );
}

/** The fields inside an element, up to one more than `limit`. */
export function fieldsIn(around: Element, limit: number): PageField[] {
  const fields: PageField[] = [];
  for (const element of selfAndDescendants(around)) {
    if (fields.length > limit) break;
    const isKnown = fields
      .slice(-2)
      .some(
        ({ root, parts }) => parts.includes(element) || (root.contains(element) && root !== around),
      );
    if (
      isKnown ||
      !isControl(element) ||
      !isPresent(element) ||
      (element.role === 'listbox' && fields.length)
    )
      continue;
    const field = fieldOfControl(element);
    if (field.kind !== 'none' && !fields.some(({ control }) => control === field.control))
      fields.push(field);
  }
  return fields;
}

/** The radio buttons or checkboxes in an element, if it holds nothing else. */
export function groupIn(root: Element): PageField | undefined {
  if (
    sizeUpTo(root, MAX_GROUP_SIZE) > MAX_GROUP_SIZE ||
    root.querySelector('tr, [role=row], [role=switch]')
  )
    return undefined;
  const fields = fieldsIn(root, MAX_GROUP_SIZE);
  const parts = fields.map(({ control }) => control);

  const isGroup =
    parts.length > 1 &&
    fields.every(
      ({ kind, control }) => kind === 'toggle' && isRadio(control) === isRadio(parts[0]),
    );
  return isGroup ? { kind: 'group', control: root, root, parts } : undefined;
}

/** The group that a radio button or a checkbox belongs to: the smallest box around it with another one. */
export function groupAround(toggle: Element): PageField | undefined {
  const root = [...selfAndAncestors(toggle)]
    .slice(1, 6)
    .find(
      (around) =>
        around.querySelectorAll(TOGGLES).length > 1 + toggle.querySelectorAll(TOGGLES).length,
    );
  if (!root || root.matches('body, form, ul, ol')) return undefined;
  const declared = closest(root, '[role=radiogroup], [role=group], fieldset');
  return (declared && groupIn(declared)) ?? groupIn(root);
}
