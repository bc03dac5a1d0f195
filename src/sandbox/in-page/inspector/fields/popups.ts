/** Finds a field's popup by comparing what is visible before and after the field is used. */

import { colourOf } from '../../perception/colour';
import {
  closest,
  focusedElement,
  isWithin,
  parentOf,
  queryAll,
  selfAndAncestors,
} from '../../perception/flat-tree';
import { boxOf, containsMiddleOf } from '../../perception/geometry';
import { type SeenText, seenText, seenTextsIn, textNodesIn } from '../../perception/seen-text';
import { isDrawn, isInHiddenContent } from '../../perception/visibility';
import { isMessageLayer } from './backdrop';
import { isUnseenControl } from './boxes';
import { containsTokens } from './drawn-values';
import type { PageField } from './widget';

/** Reading this many children of a long list is enough to notice that it has appeared. */
const MAX_CHILDREN = 200;
const MAX_GAP_PX = 60;

function listsNamedBy({ control, root }: PageField): Element[] {
  const scope = control.getRootNode() as Document | ShadowRoot;
  const owners = [control, root, ...queryAll(root, '[aria-controls], [aria-owns]')];
  const ids = owners.flatMap((owner) =>
    ['aria-controls', 'aria-owns'].flatMap((name) => owner.getAttribute(name)?.split(/\s+/) ?? []),
  );
  const named = ids.flatMap((id) => scope.getElementById(id) ?? []);
  const inside = [root, ...queryAll(root, '[role=listbox]')];
  return [...named, ...inside].filter(
    (list) =>
      list.matches('[role=listbox], [role=menu], [role=tree]') && !containsTokens(list, root),
  );
}

export function isNear(one: DOMRect, other: DOMRect): boolean {
  const gaps = [
    one.left - other.right,
    other.left - one.right,
    one.top - other.bottom,
    other.top - one.bottom,
  ];
  return Math.max(...gaps) < MAX_GAP_PX;
}

/**
 * The outermost positioned ancestor near the field. It needs a background or a list, unlike a
 * floating error text.
 */
function layerOf(holder: Element, root: Element): Element | undefined {
  const around = [...selfAndAncestors(holder)].filter((each) => !isWithin(root, each));
  const layer = around.findLast((each) => {
    const box = boxOf(each);
    return (
      /absolute|fixed/.test(getComputedStyle(each).position) &&
      box.height > 0 &&
      isNear(box, boxOf(root))
    );
  });
  const isPainted = (each: Element): boolean =>
    colourOf(getComputedStyle(each).backgroundColor)?.[3] !== 0;
  const isList = (each: Element): boolean => each.matches('ul, [role=listbox], [role=menu]');
  return layer && around.some((each) => isPainted(each) || isList(each)) ? layer : undefined;
}

export class Popups {
  private shownBefore = new Set<Text>();
  private focusedBefore?: Element;
  private readonly layers = new Set<Element>();

  noteShown(): void {
    this.layers.clear();
    this.focusedBefore = focusedElement();
    const isShown = (node: Text): boolean => {
      const holder = parentOf(node);
      // A closed list is often only collapsed or moved off screen.
      const mayBeFolded =
        holder &&
        closest(holder, '[aria-hidden=true], [style*=height], [style*=position], [style*="top:"]');
      return (
        holder !== undefined && isDrawn(holder) && !(mayBeFolded && isInHiddenContent(mayBeFolded))
      );
    };
    this.shownBefore = new Set(textNodesIn(document.body, MAX_CHILDREN).filter(isShown));
  }

  /** The elements that make up the field's popup, and their texts. */
  at(field: PageField, inFlow: boolean): { layers: Element[]; texts: SeenText[] } {
    const { root } = field;
    const isOwn = ({ holder, box }: SeenText): boolean =>
      isWithin(holder, root) && containsMiddleOf(boxOf(root), box);
    const fresh: SeenText[] = [];
    for (const node of textNodesIn(document.body, MAX_CHILDREN)) {
      if (this.shownBefore.has(node) || this.isInLayer(node)) continue;
      const text = seenText(node);
      if (!text || isOwn(text)) continue;
      const layer = layerOf(text.holder, root);
      if (layer) this.layers.add(layer);
      else fresh.push(text);
    }
    const aroundSearch = inFlow ? this.layerWithFocus(root) : undefined;
    if (aroundSearch) this.layers.add(aroundSearch);
    const all = [...new Set([...this.layers, ...listsNamedBy(field)])].filter(
      (layer) => layer.isConnected,
    );
    const outermost = all.filter(
      (layer) => !all.some((other) => other !== layer && isWithin(layer, other)),
    );
    // A message that opens together with the field's list is the page's dialog, not a part of that list.
    const lists = outermost.filter((layer) => !isMessageLayer(layer));
    const layers = lists.some((list) => seenTextsIn(list).length) ? lists : outermost;
    const texts = layers.flatMap(seenTextsIn);
    if (texts.length) return { layers, texts };
    const isOption = ({ holder }: SeenText): boolean =>
      closest(holder, '[role=option]') !== undefined;
    const appeared = new Set(inFlow ? this.withoutRedrawn(fresh) : []);
    return { layers, texts: fresh.filter((text) => appeared.has(text) || isOption(text)) };
  }

  /** A list that is filled by a search has no text at first, only an input that takes the focus. */
  private layerWithFocus(root: Element): Element | undefined {
    const focused = focusedElement();
    if (!focused?.matches('input') || focused === this.focusedBefore) return undefined;
    const isOwn = containsMiddleOf(boxOf(root), boxOf(focused)) || isUnseenControl(focused);
    return isOwn ? undefined : layerOf(focused, root);
  }

  private isInLayer(node: Text): boolean {
    const holder = parentOf(node);
    return (
      holder !== undefined && [...selfAndAncestors(holder)].some((each) => this.layers.has(each))
    );
  }

  /** Drops texts that a re-render has only moved into new nodes. */
  private withoutRedrawn(fresh: SeenText[]): SeenText[] {
    const removed = [...this.shownBefore].filter((node) => !node.isConnected);
    const byWords = Map.groupBy(removed, ({ data }) => data);
    return fresh.filter(({ node }) => !byWords.get(node.data)?.pop());
  }
}
