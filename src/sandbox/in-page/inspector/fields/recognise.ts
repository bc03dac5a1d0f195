/** Makes a field of a control and the parts around it. Seeing, acting and approvals all go by this. */

import type { FieldKind } from '../../protocol/fields';
import { closest, isDrawn, isWithin, parentOf, selfAndAncestors, selfAndDescendants } from '../dom';
import { boxOf, frameOf, holdsMiddleOf, iconsIn, isUnseenControl } from './boxes';
import {
  DECLARED,
  isBackstage,
  looksLikeChoice,
  looksLikeSwitch,
  NATIVE,
  OPENS_LIST,
  TOGGLES,
} from './controls';
import { type DrawnValue, drawnValuesIn } from './drawn-values';
import { drawnEditorOf, isEditingHost } from './editors';

const POPUPS = '[role=listbox], [role=menu], [role=dialog]';
const PICKER_TYPES = /^(date|time|datetime-local|month|week|color|range)$/;
const MIN_BOXES = 4;
export const MAX_BOXES = 12;

export interface PageField {
  kind: FieldKind;
  /** The part that takes the focus, or the first of them. */
  control: Element;
  root: Element;
  parts: Element[];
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
