import type { TextTarget } from '../model/protocol';
import { childNodesOf, isDrawn, parentOf, selfAndAncestors } from './dom';
import type { Refs } from './refs';
import { loosePattern } from './search';

function textsIn(node: Node): Text[] {
  if (node instanceof Text) return [node];
  return node instanceof Element && isDrawn(node) ? childNodesOf(node).flatMap(textsIn) : [];
}

/** The innermost element that holds the words, and where they are if it holds other things too. */
export function textTarget(root: Element, words: string, refs: Refs): TextTarget | undefined {
  const texts = textsIn(root);
  const match = loosePattern(words).exec(texts.map(({ data }) => data).join(''));
  if (!match) return undefined;
  const placeOf = (index: number): [Text, number] => {
    let offset = index;
    for (const text of texts) {
      if (offset < text.length) return [text, offset];
      offset -= text.length;
    }
    return [texts[0], 0];
  };
  const [first, start] = placeOf(match.index);
  const [last, end] = placeOf(match.index + match[0].length - 1);
  const aroundLast = new Set(selfAndAncestors(parentOf(last) ?? root));
  const holds = (element: Element): boolean =>
    aroundLast.has(element) && getComputedStyle(element).display !== 'contents';
  const holder = [...selfAndAncestors(parentOf(first) ?? root)].find(holds) ?? root;
  const ref = refs.refOf(holder);
  const isOnlyWords =
    !holder.firstElementChild &&
    !holder.shadowRoot &&
    (holder.textContent ?? '').trim().length <= match[0].length;
  if (isOnlyWords) return { ref };

  const range = new Range();
  range.setStart(first, start);
  range.setEnd(first, first === last ? end + 1 : first.length);
  const [line] = range.getClientRects();
  const box = holder.getBoundingClientRect();
  if (!line) return { ref };
  const x = line.x + line.width / 2 - box.x - holder.clientLeft;
  const y = line.y + line.height / 2 - box.y - holder.clientTop;
  return { ref, position: { x, y } };
}
