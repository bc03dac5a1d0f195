/** Walks the flat tree: the DOM as it is rendered, through open shadow roots and slots. */

const NO_CONTENT = 'style, script, link, template';

export function parentOf(node: Node): Element | undefined {
  const { assignedSlot, parentNode } = node as Element;
  const parent = assignedSlot ?? (parentNode instanceof ShadowRoot ? parentNode.host : parentNode);
  return parent instanceof Element ? parent : undefined;
}

export function* selfAndAncestors(element: Element): Generator<Element> {
  for (let next: Element | undefined = element; next; next = parentOf(next)) yield next;
}

export function closest(element: Element, selector: string): Element | undefined {
  for (let at: Element | undefined = element; at; at = parentOf(at))
    if (at.matches(selector)) return at;
  return undefined;
}

export function slottedIn(element: Element): Node[] {
  return element instanceof HTMLSlotElement ? element.assignedNodes() : [];
}

/**
 * Uses `firstChild` and `nextSibling` as Playwright does, so that parts.ts hides the same nodes
 * from both.
 */
export function childNodesOf(element: Element, limit = Infinity): Node[] {
  const children = slottedIn(element).slice(0, limit);
  if (children.length) return children;
  const { firstChild } = element.shadowRoot ?? element;
  for (let child = firstChild; child && children.length < limit; child = child.nextSibling)
    children.push(child);
  return children;
}

export type Side = 'before' | 'after';

/** The neighbouring node in the flat tree. */
export function siblingOf(node: Node, side: Side): Node | undefined {
  const slotted = (node as Element).assignedSlot?.assignedNodes();
  if (slotted) return slotted[slotted.indexOf(node) + (side === 'before' ? -1 : 1)];
  return (side === 'before' ? node.previousSibling : node.nextSibling) ?? undefined;
}

/** The child that a walk towards `side` reaches first. */
export function nearestChildOf(element: Element, side: Side): Node | undefined {
  const slotted = slottedIn(element);
  if (slotted.length) return slotted.at(side === 'before' ? -1 : 0);
  const { firstChild, lastChild } = element.shadowRoot ?? element;
  return (side === 'before' ? lastChild : firstChild) ?? undefined;
}

export function childElementsOf(element: Element): ArrayLike<Element> & Iterable<Element> {
  if (slottedIn(element).length) return (element as HTMLSlotElement).assignedElements();
  return (element.shadowRoot ?? element).children;
}

/**
 * The children that may have a box. Slots are replaced by their content; styles and scripts are
 * skipped.
 */
export function childBoxesOf(element: Element): Element[] {
  return [...childElementsOf(element)].flatMap((child) => {
    if (child instanceof HTMLSlotElement) return childBoxesOf(child);
    return child.matches(NO_CONTENT) ? [] : child;
  });
}

/** Like `textContent`, trimmed. Reads no styles, so it is fast but includes hidden text. */
export function textContentOf(root: Element): string {
  const texts = textNodesWhere(root, (element) => !element.matches(NO_CONTENT));
  return texts
    .map(({ data }) => data)
    .join('')
    .trim();
}

/**
 * The text nodes in elements that pass `includes`. Reads only each element's first `maxChildren`
 * children.
 */
export function textNodesWhere(
  root: Element,
  includes: (element: Element) => boolean,
  maxChildren = Infinity,
): Text[] {
  const texts: Text[] = [];
  const stack: Node[] = [root];
  for (let node = stack.pop(); node; node = stack.pop()) {
    if (node instanceof Text) texts.push(node);
    if (node instanceof Element && includes(node))
      for (const child of childNodesOf(node, maxChildren).reverse()) stack.push(child);
  }
  return texts;
}

/** Counts descendant elements, and stops once the count exceeds the limit. */
export function sizeUpTo(root: Element, limit: number): number {
  const stack = [root];
  let size = 0;
  for (let element = stack.pop(); element; element = stack.pop()) {
    if (!element.firstElementChild && !element.shadowRoot && element.localName !== 'slot') continue;
    const children = childElementsOf(element);
    size += children.length;
    if (size > limit) break;
    stack.push(...children);
  }
  return size;
}

export function classesOf(element: Element): string {
  return element.getAttribute('class') ?? '';
}

/** The element and its descendants, in document order. */
export function* selfAndDescendants(root: Element): Generator<Element> {
  const stack = [root];
  for (let element = stack.pop(); element; element = stack.pop()) {
    yield element;
    const children = childElementsOf(element);
    for (let index = children.length - 1; index >= 0; index--) stack.push(children[index]);
  }
}

/** Like `querySelectorAll`. The selector's combinators do not cross shadow boundaries. */
export function queryAll(root: Element, selector: string): Element[] {
  return [...selfAndDescendants(root)].filter((each) => each !== root && each.matches(selector));
}

export function query(root: Element, selector: string): Element | undefined {
  for (const each of selfAndDescendants(root))
    if (each !== root && each.matches(selector)) return each;
  return undefined;
}

export function isWithin(element: Element, container: Element): boolean {
  for (let at: Element | undefined = element; at; at = parentOf(at))
    if (at === container) return true;
  return false;
}

export function focusedElement(): Element | undefined {
  let element = document.activeElement ?? undefined;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element;
}
