/** The runs of text that a person sees, each with its place. */

import { fold } from '../protocol/words';
import { contrastOf } from './colour';
import { classesOf, parentOf, selfAndAncestors, textNodesWhere } from './flat-tree';
import { isLigature, withoutGlyphs } from './text-flow';
import { isDrawn, isInHiddenContent } from './visibility';

/** Below this contrast with white, words are a hint rather than a value. */
const FAINT = 3;
/** The same for words that the page itself calls a placeholder. */
const PALE = 5;

export interface SeenText {
  node: Text;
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

/** The texts that are laid out and not faded away. Of a longer list, only the first `maxChildren` count. */
export function textNodesIn(root: Element, maxChildren = Infinity): Text[] {
  const isShown = (element: Element): boolean =>
    element.checkVisibility({ opacityProperty: true }) ||
    getComputedStyle(element).display === 'contents';
  return textNodesWhere(root, isShown, maxChildren).filter(({ data }) => data.trim());
}

export function seenTextsIn(root: Element): SeenText[] {
  return textNodesIn(root).flatMap((node) => seenText(node) ?? []);
}

/** Texts that touch are one word, as where a part is in bold. */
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

/** The nearest element around it that is no inline markup. */
export function blockOf(element: Element): Element {
  const isBlock = (each: Element): boolean =>
    !/^(inline|contents)$/.test(getComputedStyle(each).display);
  return [...selfAndAncestors(element)].find(isBlock) ?? element;
}

/** All words of a disabled field are faint, so there only their meaning tells. */
export function isPlaceholder(
  { holder, words }: Pick<SeenText, 'holder' | 'words'>,
  isDisabled: boolean,
): boolean {
  const around = [holder, parentOf(holder) ?? holder];
  if (around.some((each) => each.matches('[data-placeholder=""], [data-placeholder=true]')))
    return true;
  if (isDisabled) return /^(请选择|请输入|(please )?(select|choose)\b)/i.test(words);
  const isCalledSo = around.some((each) => /placeholder/i.test(classesOf(each)));
  return contrastOf(holder) < (isCalledSo ? PALE : FAINT);
}
