import { secretHolders } from '../../playwright/shadowing';
import { TreeBuilder } from '../../playwright/tree-builder';
import type { Stepper } from '../../protocol/fields';
import { type Facts, PASSWORD_MASK } from '../../protocol/reading';
import { fold } from '../../protocol/words';
import { closest, middleOfBox, selfAndAncestors } from '../dom';
import { withoutGlyphs, wordsIn } from '../text-flow';
import { boxOf, isUnseenControl, knobOf } from './boxes';
import { TOGGLES } from './controls';
import { drawnValuesIn, standsForMore } from './drawn-values';
import { editorTextOf, textInside } from './editors';
import { labelOfField } from './labels';
import { fieldOfControl, type PageField } from './recognise';
import { joinedWords, type SeenText, seenTextsIn } from './seen-text';

const TYPES_WITH_FORMAT = ['date', 'time', 'datetime-local', 'month', 'week', 'color', 'file'];
const TYPES_WITHOUT_VALUE = ['checkbox', 'radio', 'button', 'submit', 'reset', 'image'];
const ROLES_WITH_NUMBER = ['slider', 'spinbutton', 'progressbar', 'meter'];

function inputFacts(input: HTMLInputElement): Partial<Facts> {
  if (TYPES_WITHOUT_VALUE.includes(input.type)) return {};
  const type = TYPES_WITH_FORMAT.includes(input.type) ? input.type : undefined;
  const fileNames = input.files && [...input.files].map(({ name }) => name).join(', ');
  return { type, value: fileNames ?? input.value };
}

/** What a field holds, exactly. Nothing for any other element. */
export function controlFacts(element: Element, role: string): Partial<Facts> {
  if (element instanceof HTMLInputElement) return inputFacts(element);
  if (secretHolders.has(element)) return { value: PASSWORD_MASK };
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

export function isChecked(control: Element): boolean {
  const knob = control.matches(TOGGLES) ? undefined : knobOf(control);
  if (knob)
    return (
      middleOfBox(boxOf(knob)).x > middleOfBox(boxOf(control)).x !==
      (getComputedStyle(control).direction === 'rtl')
    );
  // A hidden input may be out of step with the switch that is drawn for it.
  const goesByAria =
    !(control instanceof HTMLInputElement) ||
    (control.hasAttribute('aria-checked') && isUnseenControl(control));
  return goesByAria ? control.ariaChecked === 'true' : control.matches(':checked');
}

export interface Content {
  values: string[];
  isPartial?: boolean;
  hasChips?: boolean;
}

export function textOfPart(part: Element): string {
  if (part instanceof HTMLInputElement) return part.value;
  return part.role === 'spinbutton'
    ? fold(withoutGlyphs(part.textContent ?? '').replace(/\p{Cf}/gu, ''))
    : textInside(part);
}

function chosenIn({ root, control }: PageField): Content {
  if (control.role === 'listbox')
    return {
      values: [...control.querySelectorAll('[aria-selected=true]')].map(wordsIn),
      hasChips: control.ariaMultiSelectable === 'true',
    };
  const drawn = drawnValuesIn(root, control);
  const chips = drawn.filter(({ chip }) => chip);
  const values = (chips.length ? chips : drawn).filter((value) => !standsForMore(value));
  return {
    values: values.map(({ words }) => words),
    isPartial: drawn.some(standsForMore),
    hasChips: chips.length > 0,
  };
}

/** What a field holds, as a person sees it. */
export function contentOfField(field: PageField, builder: TreeBuilder): Content {
  const { kind, control, parts } = field;
  if (kind === 'choice') return chosenIn(field);
  if (kind === 'toggle') return { values: [String(isChecked(control))] };
  if (kind === 'group')
    return {
      values: parts
        .filter(isChecked)
        .map((part) => labelOfField(fieldOfControl(part), builder).words),
    };
  if (control instanceof HTMLSelectElement)
    return { values: [...control.selectedOptions].map(({ label }) => fold(label)) };
  if (kind === 'file')
    return { values: [...((control as HTMLInputElement).files ?? [])].map(({ name }) => name) };
  if (kind === 'stepper') return { values: [String(stepperOf(control).now ?? '')] };
  const editor = kind === 'editor' ? editorTextOf(control) : undefined;
  if (editor) return { values: [editor.text], isPartial: editor.isPartial };
  return {
    values: control instanceof HTMLTextAreaElement ? [control.value] : parts.map(textOfPart),
  };
}

/** The same as one text. Within a build, that shows no password. */
export function shownValueOf(field: PageField, builder: TreeBuilder): string {
  const { kind, control, root, parts } = field;
  if (parts.some((part) => secretHolders.has(part))) return PASSWORD_MASK;
  if (kind === 'stepper')
    return control.getAttribute('aria-valuetext') ?? contentOfField(field, builder).values[0];
  if (kind === 'segments') {
    const isWords = ({ holder }: SeenText): boolean => !closest(holder, 'button, label, legend');
    const words = joinedWords(seenTextsIn(root).filter(isWords)).replace(/\p{Cf}/gu, '');
    return /\d/.test(words) ? fold(words) : '';
  }
  const { values } = contentOfField(field, builder);
  if (kind === 'boxes' || !values.some(Boolean)) return values.join('');
  return values.join(kind === 'text' ? ' ~ ' : ', ');
}

export function stepperOf(thumb: Element): Stepper {
  const numberIn = (name: 'value' | 'min' | 'max', aria: string): number | undefined => {
    const given = (thumb instanceof HTMLInputElement && thumb[name]) || thumb.getAttribute(aria);
    return given ? Number(given) : undefined;
  };
  const isVertical = thumb.getAttribute('aria-orientation') === 'vertical';
  const boxes = [...selfAndAncestors(thumb)].map(boxOf);
  const own = boxes.find(({ width, height }) => width > 2 && height > 2) ?? boxes[0];
  const isLong = ({ width, height }: DOMRect): boolean =>
    isVertical ? height > 3 * own.width : width > 3 * own.height;
  const { left, right, top, bottom } = boxes.find(isLong) ?? own;
  const { x, y } = middleOfBox(own);
  const across: Stepper['track'] = [
    { x: left - x, y: 0 },
    { x: right - x, y: 0 },
  ];
  if (getComputedStyle(thumb).direction === 'rtl') across.reverse();
  return {
    now: numberIn('value', 'aria-valuenow'),
    min: numberIn('min', 'aria-valuemin'),
    max: numberIn('max', 'aria-valuemax'),
    track: isVertical
      ? [
          { x: 0, y: bottom - y },
          { x: 0, y: top - y },
        ]
      : across,
  };
}
