import { parentOf, selfAndAncestors, textNodesWhere } from '../perception/flat-tree';
import { middleOfBox } from '../perception/geometry';
import { isDrawn } from '../perception/visibility';
import type { TextTarget } from '../protocol/reading';
import { loosePattern } from '../protocol/words';
import { cornerOf } from './aim';
import type { Refs } from './refs';

/** Each visible occurrence of the words in an element, as one range for each text node it spans. */
export function placesOfWords(root: Element, words: string): Range[][] {
  const texts = textNodesWhere(root, isDrawn);
  const matches = texts
    .map(({ data }) => data)
    .join('')
    .matchAll(new RegExp(loosePattern(words), 'gi'));
  let [first, firstStart] = [0, 0];
  return Array.from(matches, ({ index: start, 0: found }) => {
    const end = start + found.length;
    while (first < texts.length && firstStart + texts[first].length <= start)
      firstStart += texts[first++].length;
    const ranges: Range[] = [];
    for (let index = first, offset = firstStart; offset < end; offset += texts[index++].length) {
      const range = new Range();
      range.setStart(texts[index], Math.max(start - offset, 0));
      range.setEnd(texts[index], Math.min(end - offset, texts[index].length));
      ranges.push(range);
    }
    return ranges;
  });
}

/**
 * The innermost element that contains the words, and their position if it has other content too.
 */
export function textTarget(root: Element, words: string, refs: Refs): TextTarget | undefined {
  const [ranges] = placesOfWords(root, words);
  if (!ranges?.length) return undefined;
  const ancestorsOf = ({ startContainer }: Range): Element[] => [
    ...selfAndAncestors(parentOf(startContainer) ?? root),
  ];
  const ancestorsOfLast = new Set(ancestorsOf(ranges[ranges.length - 1]));
  const containsAll = (element: Element): boolean =>
    ancestorsOfLast.has(element) && getComputedStyle(element).display !== 'contents';
  const container = ancestorsOf(ranges[0]).find(containsAll) ?? root;
  const ref = refs.refOf(container);
  const isOnlyWords =
    !container.firstElementChild &&
    !container.shadowRoot &&
    (container.textContent ?? '').trim().length <= ranges.join('').length;
  const [line] = ranges[0].getClientRects();
  if (isOnlyWords || !line) return { ref };

  const [middle, corner] = [middleOfBox(line), cornerOf(container)];
  return { ref, position: { x: middle.x - corner.x, y: middle.y - corner.y } };
}
