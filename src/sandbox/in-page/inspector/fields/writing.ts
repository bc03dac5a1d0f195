/** Writes text into fields and editors, and copies it back out. */
import { focusedElement, isWithin, selfAndAncestors } from '../../perception/flat-tree';
import type { Actionability } from '../../playwright/actionability';
import { secretElements } from '../../playwright/shadowing';
import type { Acting } from '../../protocol/acting';
import { drawnEditorOf, isCodeEditor, isEditingHost } from './editors';
import { endSilentFocus } from './focus';

const BUBBLING = { bubbles: true, cancelable: true, composed: true };
/** `execCommand` takes seconds to insert more lines than this. */
const MAX_COMMAND_LINES = 100;

type TextField = HTMLInputElement | HTMLTextAreaElement;

function isTextField(element: Element): element is TextField {
  return element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
}

/** An editor's text before and after one of its parts. */
function textAround(part: Element, editor: Element): [string, string] {
  const [before, after] = [new Range(), new Range()];
  before.selectNodeContents(editor);
  before.setEndBefore(part);
  after.selectNodeContents(editor);
  after.setStartAfter(part);
  return [before.toString(), after.toString()];
}

/**
 * Editors store text in paragraphs, so a cell or list item with one paragraph is edited through
 * that paragraph.
 */
function innermostBlockOf(element: Element): Element {
  const [child, ...others] = [...element.childNodes].filter(
    (node) => node instanceof Element || node.textContent?.trim(),
  );
  const isOnlyBlock =
    !others.length && child instanceof Element && child.matches('p, div, h1, h2, h3, h4, h5, h6');
  return isOnlyBlock && child.textContent && (child as HTMLElement).isContentEditable
    ? innermostBlockOf(child)
    : element;
}

export function startWriting(
  field: Element,
  checks: Actionability,
): ReturnType<Acting['startWriting']> {
  const { width, height } = field.getBoundingClientRect();
  const isShown =
    field.checkVisibility({ visibilityProperty: true }) &&
    (width + height > 0 || field.role === 'combobox');
  if (!isShown && !drawnEditorOf(field)) return { kind: 'hidden' };
  if (!checks.isEnabled(field)) return { kind: 'disabled' };

  const isContent = !isTextField(field) && (field as HTMLElement).isContentEditable;
  const editor = isContent ? [...selfAndAncestors(field)].find(isEditingHost) : undefined;
  const focusable = (editor ?? field) as HTMLElement;
  endSilentFocus();
  focusable.focus();
  if (isShown && !field.checkVisibility()) return { isEmpty: false, hasHidden: true };
  // Some fields are read-only until they have the focus.
  if (field.matches('[readonly], [aria-readonly=true]')) return { kind: 'read-only' };
  const focused = focusedElement();
  const isInFocusedEditor = focused && editor && isWithin(editor, focused);
  if (!focused || !(isWithin(focused, focusable) || isInFocusedEditor)) return { kind: 'no focus' };

  secretElements.delete(field);
  if (isTextField(field) && !drawnEditorOf(field)) field.select();
  if (editor) getSelection()?.selectAllChildren(innermostBlockOf(field));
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

/** One block for each line, so that a rich-text editor keeps empty lines and runs of spaces. */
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
  // Editors track the selection by this event, and the browser would fire it too late.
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
