/** The visible text nodes, each with its position. */

import { fold } from '../protocol/words';
import { contrastOf } from './colour';
import { classesOf, parentOf, selfAndAncestors, textNodesWhere } from './flat-tree';
import { isLigature, withoutGlyphs } from './text-flow';
import { isDrawn, isInHiddenContent } from './visibility';

/** Text with less contrast than this is a placeholder rather than a value. */
const MIN_VALUE_CONTRAST = 3;
/** The same threshold for text whose class name says "placeholder". */
const MIN_CONTRAST_WITH_CLASS = 5;

export interface SeenText {
  node: Text;
  /** The node's parent in the flat tree. */
  holder: Element;
  words: string;
  box: DOMRect;
}

export function seenText(node: Text): SeenText | undefined {
  const words = fold(withoutGlyphs(node.data));
  const holder = parentOf(node);
  if (!words || !holder || holder.matches('option, textarea') || !isDrawn(holder)) return undefined;
  const range = new Range();
  range.selectNodeContents(node);
  const box = range.getBoundingClientRect();
  const isSeen =
    box.width > 0 && !isLigature(node.data, getComputedStyle(holder)) && !isInHiddenContent(holder);
  return isSeen ? { node, holder, words, box } : undefined;
}

/**
 * The non-blank text nodes that are rendered and not transparent. Reads only each element's first
 * `maxChildren` children.
 */
export function textNodesIn(root: Element, maxChildren = Infinity): Text[] {
  const isShown = (element: Element): boolean =>
    element.checkVisibility({ opacityProperty: true }) ||
    getComputedStyle(element).display === 'contents';
  return textNodesWhere(root, isShown, maxChildren).filter(({ data }) => data.trim());
}

export function seenTextsIn(root: Element): SeenText[] {
  return textNodesIn(root).flatMap((node) => seenText(node) ?? []);
}

/** Joins texts with spaces, except where they touch, as in a word that is partly bold. */
export function joinedWords(texts: SeenText[]): string {
  const gapBefore = ({ box, node }: SeenText, index: number): string => {
    const previous = texts[index - 1];
    if (!previous) return '';
    const touches =
      Math.abs(box.left - previous.box.right) < 1.5 &&
      !/\s/.test(previous.node.data.slice(-1) + node.data[0]);
    return touches ? '' : ' ';
  };
  return texts.map((text, index) => gapBefore(text, index) + text.words).join('');
}

/** The element itself or its nearest ancestor that is not inline. */
export function blockOf(element: Element): Element {
  const isBlock = (each: Element): boolean =>
    !/^(inline|contents)$/.test(getComputedStyle(each).display);
  return [...selfAndAncestors(element)].find(isBlock) ?? element;
}

/** The words of each block, such as a title and its description. */
export function linesOf(texts: SeenText[]): string[] {
  return [...Map.groupBy(texts, ({ holder }) => blockOf(holder)).values()].map(joinedWords);
}

/** All text in a disabled field is faint, so there the wording decides instead of the contrast. */
export function isPlaceholder(
  { holder, words }: Pick<SeenText, 'holder' | 'words'>,
  isDisabled: boolean,
): boolean {
  const around = [holder, parentOf(holder) ?? holder];
  if (around.some((each) => each.matches('[data-placeholder=""], [data-placeholder=true]')))
    return true;
  if (isDisabled) return /^(请选择|请输入|(please )?(select|choose)\b)/i.test(words);
  const hasPlaceholderClass = around.some((each) => /placeholder/i.test(classesOf(each)));
  return contrastOf(holder) < (hasPlaceholderClass ? MIN_CONTRAST_WITH_CLASS : MIN_VALUE_CONTRAST);
}
