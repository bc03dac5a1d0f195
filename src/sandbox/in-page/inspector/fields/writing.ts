/** Puts text in fields and editors, and reads back what they hold. */
import type { Acting, FieldContent, Stepper } from '../../protocol/acting';
import type { Actionability } from '../../playwright/actionability';
import { focusedElement, isWithin, selfAndAncestors } from '../dom';
import { drawnEditorOf, editorTextOf, isEditingHost } from './editors';
import { isCodeEditor } from './kinds';
import { secretHolders } from '../../playwright/shadowing';

const BUBBLING = { bubbles: true, cancelable: true, composed: true };
/** The browser's own editing commands take seconds for more. */
const MAX_COMMAND_LINES = 100;
const MAX_BOXES = 12;

type TextField = HTMLInputElement | HTMLTextAreaElement;

function isTextField(element: Element): element is TextField {
  return element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
}

/** The letters of an editor that lie before a part of it, and those that lie after. */
function textAround(part: Element, editor: Element): [string, string] {
  const [before, after] = [new Range(), new Range()];
  before.selectNodeContents(editor);
  before.setEndBefore(part);
  after.selectNodeContents(editor);
  after.setStartAfter(part);
  return [before.toString(), after.toString()];
}

export function startWriting(
  field: Element,
  checks: Actionability,
): ReturnType<Acting['startWriting']> {
  const { width, height } = field.getBoundingClientRect();
  const isShown = field.checkVisibility({ visibilityProperty: true }) && width + height > 0;
  if (!isShown && !drawnEditorOf(field)) return { kind: 'hidden' };
  if (!checks.isEnabled(field)) return { kind: 'disabled' };

  const isContent = !isTextField(field) && (field as HTMLElement).isContentEditable;
  const editor = isContent ? [...selfAndAncestors(field)].find(isEditingHost) : undefined;
  const focusable = (editor ?? field) as HTMLElement;
  focusable.focus();
  // Some fields are read-only until they have the focus.
  if (field.matches('[readonly], [aria-readonly=true]')) return { kind: 'read-only' };
  const focused = focusedElement();
  const isInFocusedEditor = focused && editor && isWithin(editor, focused);
  if (!focused || !(isWithin(focused, focusable) || isInFocusedEditor)) return { kind: 'no focus' };

  secretHolders.delete(field);
  if (isTextField(field) && !drawnEditorOf(field)) field.select();
  if (editor) getSelection()?.selectAllChildren(field);
  const isEmpty = !(isTextField(field) ? field.value : field.textContent);
  return { isEmpty, rest: editor && editor !== field ? textAround(field, editor) : undefined };
}

export function accepts({ type, value }: { type: string; value: string }): boolean {
  if (type === 'color') return /^#[\da-f]{6}$/i.test(value);
  if (type === 'range') return value !== '' && Number.isFinite(Number(value));
  const sample = Object.assign(document.createElement('input'), { type, value });
  return sample.value !== '' || value === '';
}

export function setValue(field: TextField, value: string): void {
  field.value = value;
  field.dispatchEvent(new InputEvent('input', { ...BUBBLING, inputType: 'insertFromPaste' }));
  field.dispatchEvent(new Event('change', { bubbles: true }));
}

/** A paragraph for each line, which is how a rich editor keeps empty lines and runs of spaces. */
function blocksFor(text: string, tag: 'p' | 'div'): Element[] {
  return text.split('\n').map((line) => {
    const block = document.createElement(tag);
    if (/^\s|\s$|\s\s|\t/.test(line)) block.style.whiteSpace = 'pre-wrap';
    block.append(line || document.createElement('br'));
    return block;
  });
}

function asHtml(text: string, tag: 'p' | 'div'): string {
  return blocksFor(text, tag)
    .map(({ outerHTML }) => outerHTML)
    .join('');
}

function replaceLines(editor: Element, text: string): void {
  editor.replaceChildren(...blocksFor(text, 'div'));
  editor.dispatchEvent(new InputEvent('input', { ...BUBBLING, inputType: 'insertFromPaste' }));
}

export function paste(text: string): void {
  const editor = focusedElement() ?? document.body;
  // An editor learns of a new selection from this event, and the browser's own comes too late.
  document.dispatchEvent(new Event('selectionchange'));
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', text);
  const isRich = isEditingHost(editor) && !isCodeEditor(editor);
  if (isRich) clipboardData.setData('text/html', asHtml(text, 'p'));
  const isLeftToBrowser = editor.dispatchEvent(
    new ClipboardEvent('paste', { ...BUBBLING, clipboardData }),
  );
  if (!isLeftToBrowser) return;

  const takesHtml =
    isEditingHost(editor) && editor.contentEditable === 'true' && text.includes('\n');
  const replacesAll = getSelection()?.anchorNode === editor;
  if (replacesAll && text.split('\n').length > MAX_COMMAND_LINES) replaceLines(editor, text);
  else if (takesHtml) document.execCommand('insertHTML', false, asHtml(text, 'div'));
  else document.execCommand('insertText', false, text);
}

export function copy(): string | undefined {
  const editor = focusedElement() ?? document.body;
  const clipboardData = new DataTransfer();
  editor.dispatchEvent(new ClipboardEvent('copy', { ...BUBBLING, clipboardData }));
  if (clipboardData.types.includes('text/plain')) return clipboardData.getData('text/plain');
  // Older editors put the text in their hidden field, and let the browser copy it from there.
  return (isTextField(editor) && editor.value) || undefined;
}

export function commit(field: Element): boolean {
  const isPlainField = isTextField(field) && field.form !== null && field.role !== 'combobox';
  if (!isPlainField || focusedElement() !== field) return false;
  const { selectionStart, selectionEnd } = field;
  field.blur();
  field.focus();
  if (selectionStart !== null) field.setSelectionRange(selectionStart, selectionEnd);
  return true;
}

export function focus(element: Element): boolean {
  const hasFocus = (): boolean => {
    const focused = focusedElement();
    return (
      focused !== undefined &&
      (isWithin(focused, element) || (isEditingHost(focused) && isWithin(element, focused)))
    );
  };
  if (!hasFocus()) (element as HTMLElement).focus();
  return hasFocus();
}

/** This box and the ones after it, where a code may be spread over several. */
export function boxesFrom(input: Element): HTMLInputElement[] {
  const around = [...selfAndAncestors(input)].slice(1, 4);
  const group = around.find((element) => element.querySelectorAll('input').length > 1);
  const boxes = [...(group?.querySelectorAll<HTMLInputElement>('input:not([type=hidden])') ?? [])];
  return boxes.length > MAX_BOXES ? [] : boxes.slice(boxes.indexOf(input as HTMLInputElement));
}

export function heldBy(field: Element): FieldContent | undefined {
  if (field instanceof HTMLInputElement) {
    const maxLength = field.maxLength < 0 ? undefined : field.maxLength;
    const spread = boxesFrom(field)
      .map(({ value }) => value)
      .join('');
    return { value: field.value, maxLength, spread };
  }
  const editor = editorTextOf(field);
  if (editor) return { value: editor.text, isPartial: editor.isPartial };
  if (!(field instanceof HTMLTextAreaElement)) return undefined;
  return { value: field.value, maxLength: field.maxLength < 0 ? undefined : field.maxLength };
}

export function stepperOf(thumb: Element): Stepper {
  const numberIn = (name: string): number | undefined =>
    thumb.hasAttribute(name) ? Number(thumb.getAttribute(name)) : undefined;
  const isVertical = thumb.getAttribute('aria-orientation') === 'vertical';
  const own = thumb.getBoundingClientRect();
  const isLong = ({ width, height }: DOMRect): boolean =>
    isVertical ? height > 3 * own.width : width > 3 * own.height;
  const boxes = [...selfAndAncestors(thumb)].map((element) => element.getBoundingClientRect());
  const { left, right, top, bottom } = boxes.find(isLong) ?? own;
  const [x, y] = [own.x + own.width / 2, own.y + own.height / 2];
  return {
    now: numberIn('aria-valuenow'),
    min: numberIn('aria-valuemin'),
    max: numberIn('aria-valuemax'),
    track: isVertical
      ? [
          { x: 0, y: bottom - y },
          { x: 0, y: top - y },
        ]
      : [
          { x: left - x, y: 0 },
          { x: right - x, y: 0 },
        ],
  };
}
