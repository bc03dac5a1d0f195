import { parentOf, selfAndAncestors, textNodesWhere } from '../perception/flat-tree';
import { middleOfBox } from '../perception/geometry';
import { isDrawn } from '../perception/visibility';
import type { TextTarget } from '../protocol/reading';
import { loosePattern } from '../protocol/words';
import { cornerOf } from './aim';
import type { Refs } from './refs';

/** Each place in an element where these words are drawn, as a range in each text that it crosses. */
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

/** The innermost element that holds the words, and where they are if it holds other things too. */
export function textTarget(root: Element, words: string, refs: Refs): TextTarget | undefined {
  const [ranges] = placesOfWords(root, words);
  if (!ranges?.length) return undefined;
  const aroundOf = ({ startContainer }: Range): Element[] => [
    ...selfAndAncestors(parentOf(startContainer) ?? root),
  ];
  const aroundLast = new Set(aroundOf(ranges[ranges.length - 1]));
  const holds = (element: Element): boolean =>
    aroundLast.has(element) && getComputedStyle(element).display !== 'contents';
  const holder = aroundOf(ranges[0]).find(holds) ?? root;
  const ref = refs.refOf(holder);
  const isOnlyWords =
    !holder.firstElementChild &&
    !holder.shadowRoot &&
    (holder.textContent ?? '').trim().length <= ranges.join('').length;
  const [line] = ranges[0].getClientRects();
  if (isOnlyWords || !line) return { ref };

  const [middle, corner] = [middleOfBox(line), cornerOf(holder)];
  return { ref, position: { x: middle.x - corner.x, y: middle.y - corner.y } };
}
