/** The flat tree, which is the DOM as it is drawn: through open shadow roots and slots. */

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
  for (const candidate of selfAndAncestors(element)) {
    if (candidate.matches(selector)) return candidate;
  }
  return undefined;
}

export function slottedIn(element: Element): Node[] {
  return element instanceof HTMLSlotElement ? element.assignedNodes() : [];
}

/** It follows `firstChild` and `nextSibling`, as Playwright does, so that parts.ts hides the same from both. */
export function childNodesOf(element: Element, limit = Infinity): Node[] {
  const children = slottedIn(element).slice(0, limit);
  if (children.length) return children;
  const { firstChild } = element.shadowRoot ?? element;
  for (let child = firstChild; child && children.length < limit; child = child.nextSibling)
    children.push(child);
  return children;
}

export function childElementsOf(element: Element): ArrayLike<Element> & Iterable<Element> {
  if (slottedIn(element).length) return (element as HTMLSlotElement).assignedElements();
  return (element.shadowRoot ?? element).children;
}

/** The children that may have a box: a slot gives way to what fills it, and style sheets are left out. */
export function childBoxesOf(element: Element): Element[] {
  return [...childElementsOf(element)].flatMap((child) => {
    if (child instanceof HTMLSlotElement) return childBoxesOf(child);
    return child.matches(NO_CONTENT) ? [] : child;
  });
}

/** Like `textContent`, trimmed. It asks for no styles, so it is quick, and includes hidden text. */
export function textContentOf(root: Element): string {
  const texts = textNodesWhere(root, (element) => !element.matches(NO_CONTENT));
  return texts
    .map(({ data }) => data)
    .join('')
    .trim();
}

/** The texts in the elements that `includes` lets pass. Of a longer list, only the first `maxChildren` count. */
export function textNodesWhere(
  root: Element,
  includes: (element: Element) => boolean,
  maxChildren = Infinity,
): Text[] {
  const texts: Text[] = [];
  const waiting: Node[] = [root];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    if (node instanceof Text) texts.push(node);
    if (node instanceof Element && includes(node))
      for (const child of childNodesOf(node, maxChildren).reverse()) waiting.push(child);
  }
  return texts;
}

/** How many elements are inside, counted only until the limit is passed. */
export function sizeUpTo(root: Element, limit: number): number {
  const waiting = [root];
  let size = 0;
  for (let element = waiting.pop(); element; element = waiting.pop()) {
    if (!element.firstElementChild && !element.shadowRoot && element.localName !== 'slot') continue;
    const children = childElementsOf(element);
    size += children.length;
    if (size > limit) break;
    waiting.push(...children);
  }
  return size;
}

export function classesOf(element: Element): string {
  return element.getAttribute('class') ?? '';
}

/** The element and all that is drawn inside it, in document order. */
export function* selfAndDescendants(root: Element): Generator<Element> {
  const waiting = [root];
  for (let element = waiting.pop(); element; element = waiting.pop()) {
    yield element;
    const children = childElementsOf(element);
    for (let index = children.length - 1; index >= 0; index--) waiting.push(children[index]);
  }
}

/** Like `querySelectorAll`. A selector's combinators do not cross a shadow root's edge. */
export function queryAll(root: Element, selector: string): Element[] {
  return [...selfAndDescendants(root)].filter((each) => each !== root && each.matches(selector));
}

export function query(root: Element, selector: string): Element | undefined {
  for (const each of selfAndDescendants(root))
    if (each !== root && each.matches(selector)) return each;
  return undefined;
}

export function isWithin(element: Element, container: Element): boolean {
  return [...selfAndAncestors(element)].includes(container);
}

export function focusedElement(): Element | undefined {
  let element = document.activeElement ?? undefined;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element;
}
