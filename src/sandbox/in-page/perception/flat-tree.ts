/** The flat tree, which is the DOM as it is drawn: through open shadow roots and slots. */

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
export function childNodesOf(element: Element): Node[] {
  const children = slottedIn(element);
  if (children.length) return children;
  for (let child = (element.shadowRoot ?? element).firstChild; child; child = child.nextSibling)
    children.push(child);
  return children;
}

export function childElementsOf(element: Element): ArrayLike<Element> & Iterable<Element> {
  const slotted = element instanceof HTMLSlotElement ? element.assignedElements() : [];
  return slotted.length ? slotted : (element.shadowRoot ?? element).children;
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
