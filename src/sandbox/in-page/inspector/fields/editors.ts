/** Reads rich-text and code editors. */
import { parentOf, selfAndAncestors } from '../../perception/flat-tree';
import { drawnTextOf } from '../../perception/text';
import { keepsWhiteSpace, separatorOf, withoutGlyphs } from '../../perception/text-flow';
import { fold } from '../../protocol/words';

const MAX_LEVELS_UP = 4;
const TINY_PX = 5;
const MONOSPACED = /mono|courier|consolas|menlo/i;
/** A layer this tall has a fixed size, so its height says nothing about the length of the text. */
const ENDLESS_PX = 999_999;

export interface EditorText {
  text: string;
  /** The editor has rendered only the lines near its viewport. */
  isPartial: boolean;
}

export function isEditingHost(element: Element): element is HTMLElement {
  return (
    element.hasAttribute('contenteditable') &&
    (element as HTMLElement).isContentEditable &&
    !element.parentElement?.isContentEditable
  );
}

export function textInside(editor: Element): string {
  return drawnTextOf(editor, { isEditor: true });
}

function isTiny(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width <= TINY_PX || height <= TINY_PX;
}

function isOutOfSight(field: Element): boolean {
  const { opacity, position, zIndex } = getComputedStyle(field);
  const wrapper = parentOf(field);
  const isClipped =
    wrapper !== undefined && isTiny(wrapper) && getComputedStyle(wrapper).overflow !== 'visible';
  return (
    isClipped || (position !== 'static' && (isTiny(field) || opacity === '0' || Number(zIndex) < 0))
  );
}

/** The editor's lines: the innermost blocks that preserve white space. */
function linesIn(root: Element, field: Element): Element[] {
  const isBlock = (element: Element): boolean =>
    separatorOf(getComputedStyle(element)) === '\n' && !element.matches('span');
  const blocks = [...root.querySelectorAll('div, pre')].filter(
    (element) =>
      !element.contains(field) &&
      element.checkVisibility({ visibilityProperty: true }) &&
      ![...element.children].some(isBlock),
  );
  const isLine = (element: Element): boolean => {
    const style = getComputedStyle(element);
    const isCode =
      keepsWhiteSpace(style) ||
      (style.whiteSpace === 'nowrap' && MONOSPACED.test(style.fontFamily));
    const hasContent =
      element.localName === 'pre' ||
      element.firstElementChild !== null ||
      element.textContent?.trim();
    return isCode && Boolean(hasContent) && element.getBoundingClientRect().width > TINY_PX;
  };
  return blocks.filter(isLine);
}

/** Drops line numbers, by keeping only the widest column. */
function withoutGutter(lines: Element[]): Element[] {
  const boxes = new Map(lines.map((line) => [line, line.getBoundingClientRect()]));
  const boxOf = (line: Element): DOMRect => boxes.get(line) as DOMRect;
  const widest = lines.reduce((best, line) =>
    boxOf(line).width > boxOf(best).width ? line : best,
  );
  const inColumn = lines.filter(
    (line) =>
      Math.abs(boxOf(line).left - boxOf(widest).left) < 1 &&
      line.localName === widest.localName &&
      line.className.split(' ')[0] === widest.className.split(' ')[0],
  );
  return inColumn.sort((a, b) => boxOf(a).top - boxOf(b).top);
}

/** The editor's box and lines, if `field` is only the hidden input that receives its keys. */
export function drawnEditorOf(field: Element): { root: Element; lines: Element[] } | undefined {
  const takesKeysOnly = (field as { editContext?: unknown }).editContext && !field.textContent;
  if (!takesKeysOnly && !(field instanceof HTMLTextAreaElement && isOutOfSight(field)))
    return undefined;
  const root = [...selfAndAncestors(field)]
    .slice(1, MAX_LEVELS_UP)
    .find((ancestor) => !isTiny(ancestor));
  const lines = root && root !== document.body ? linesIn(root, field) : [];
  return root && lines.length ? { root, lines: withoutGutter(lines) } : undefined;
}

function hasUnrenderedLines(lines: Element[], root: Element): boolean {
  const heightOf = (element: Element): number => element.getBoundingClientRect().height;
  const drawnHeight = lines.reduce((sum, line) => sum + heightOf(line), 0);
  for (const layer of selfAndAncestors(lines[0])) {
    if (layer === root) return false;
    if (
      heightOf(layer) > Math.max(drawnHeight, heightOf(root)) + heightOf(root) &&
      heightOf(layer) < ENDLESS_PX
    )
      return true;
  }
  return false;
}

function scrollerOf(element: Element): Element | undefined {
  const nearby = [...selfAndAncestors(element)].slice(0, MAX_LEVELS_UP);
  return nearby.find(
    (pane) =>
      pane.scrollHeight > pane.clientHeight && /auto|scroll/.test(getComputedStyle(pane).overflowY),
  );
}

function isHostPartial(host: Element): boolean {
  const children = [...host.children];
  // A tall empty block is a spacer for the lines that are not rendered.
  if (
    children.some(
      (child) =>
        !child.firstChild && child.localName === 'div' && child.clientHeight > innerHeight / 2,
    )
  )
    return true;
  const scroller = scrollerOf(host);
  const isPlaced = [host, parentOf(host)].some(
    (layer) => layer && getComputedStyle(layer).position === 'absolute',
  );
  return (
    isPlaced &&
    scroller !== undefined &&
    scroller.scrollHeight > host.clientHeight + 2 * scroller.clientHeight
  );
}

export function editorTextOf(element: Element): EditorText | undefined {
  if (isEditingHost(element))
    return { text: textInside(element), isPartial: isHostPartial(element) };
  const editor = element.matches('textarea, [role=textbox]') ? drawnEditorOf(element) : undefined;
  return (
    editor && {
      text: editor.lines.map(textInside).join('\n'),
      isPartial: hasUnrenderedLines(editor.lines, editor.root),
    }
  );
}

export function isCodeEditor(editor: Element): boolean {
  const isMonospaced = MONOSPACED.test(getComputedStyle(editor).fontFamily);
  return drawnEditorOf(editor) !== undefined || (isEditingHost(editor) && isMonospaced);
}

export function containsAllLines(element: Element, hiddenInput: Element): boolean {
  const lines = drawnEditorOf(hiddenInput)?.lines ?? [];
  const isOneOfThem = lines.some((line) => line.contains(element));
  const isOnlyLine = lines.length === 1 && element.textContent === lines[0].textContent;
  return isOneOfThem ? isOnlyLine : lines.every((line) => element.contains(line));
}

export function textOfPart(part: Element): string {
  if (part instanceof HTMLInputElement) return part.value;
  return part.role === 'spinbutton'
    ? fold(withoutGlyphs(part.textContent ?? '').replace(/\p{Cf}/gu, ''))
    : textInside(part);
}

export function isEditor(element: Element): boolean {
  return drawnEditorOf(element) !== undefined || isEditingHost(element);
}
