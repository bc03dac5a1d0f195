/** Chooses which parts of a large page to read, and hides the rest for one reading. */
import {
  childElementsOf,
  childNodesOf,
  parentOf,
  selfAndAncestors,
  sizeUpTo,
  slottedIn,
} from '../perception/flat-tree';
import { isInViewport } from '../perception/geometry';

/** A page with more elements than this is read in parts. */
const LARGE_PAGE = 2_000;
/** An element with at most this many descendants is read whole or not at all. */
const SMALL_PART = 120;
/** An element with more children than this is assumed to be a vertical list. */
const LONG_LIST = 80;
const FIRST_ITEMS = 12;
const LAST_ITEMS = 2;
const MAX_ELEMENTS_OUT_OF_VIEW = 1_000;
/** Any deeper, and the recursive tree builder overflows the stack. */
const MAX_DEPTH = 400;

export interface Wanted {
  elements: Element[];
  inView: boolean;
  /** Include the first and last items of each list. */
  edges: boolean;
}

/** For each element that is not read whole, the child elements that are read. */
export type Parts = Map<Element, Element[]>;

export function isLarge(root: Element): boolean {
  return sizeUpTo(root, LARGE_PAGE) > LARGE_PAGE;
}

export function isSmallPart(element: Element): boolean {
  return sizeUpTo(element, SMALL_PART) <= SMALL_PART;
}

/** An element with zero height may contain a dialog or menu that is positioned in the viewport. */
function mayShowInView(element: Element): boolean {
  const box = element.getBoundingClientRect();
  return isInViewport(box) || (box.height === 0 && getComputedStyle(element).display !== 'none');
}

function childrenInView(children: ArrayLike<Element>): Element[] {
  const boxAt = (index: number): DOMRect => children[index].getBoundingClientRect();
  const last = children.length - 1;
  const all = (): Element[] => Array.from(children).filter(mayShowInView);
  if (children.length <= LONG_LIST || boxAt(last - LAST_ITEMS).top <= boxAt(0).top) return all();

  let [first, end] = [0, last];
  while (first < end) {
    const middle = Math.floor((first + end) / 2);
    const box = boxAt(middle);
    // A hidden child has no position, so binary search cannot continue.
    if (!box.height) return all();
    if (box.bottom <= 0) first = middle + 1;
    else end = middle;
  }
  const found: Element[] = [];
  for (let index = first; index <= last && boxAt(index).top < innerHeight; index++)
    found.push(children[index]);
  return [...found, ...edgesOf(children, 1)].filter(mayShowInView);
}

function edgesOf(children: ArrayLike<Element>, firstCount: number): Element[] {
  const { slice } = Array.prototype;
  return [...slice.call(children, 0, firstCount), ...slice.call(children, -LAST_ITEMS)];
}

function inDocumentOrder(children: ArrayLike<Element>, chosen: Set<Element>): Element[] {
  if (chosen.size > LONG_LIST) return Array.from(children).filter((child) => chosen.has(child));
  const follows = (a: Element, b: Element): number =>
    a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING;
  return [...chosen].sort((a, b) => (follows(a, b) ? -1 : 1));
}

export function chooseParts(root: Element, wanted: Wanted): Parts {
  const pathsToWanted = new Map<Element | undefined, Set<Element>>();
  for (const element of wanted.elements) {
    for (const step of selfAndAncestors(element)) {
      const parent = parentOf(step);
      pathsToWanted.set(parent, (pathsToWanted.get(parent) ?? new Set<Element>()).add(step));
    }
  }
  const wantedItself = new Set(wanted.elements);
  const parts: Parts = new Map();
  let budget = MAX_ELEMENTS_OUT_OF_VIEW;

  const choose = (container: Element): void => {
    const children = childElementsOf(container);
    const chosen = new Set(pathsToWanted.get(container));
    if (wanted.inView) for (const child of childrenInView(children)) chosen.add(child);
    if (wanted.edges || wantedItself.has(container)) {
      for (const child of edgesOf(children, FIRST_ITEMS)) {
        if (budget <= 0 || chosen.has(child)) continue;
        budget -= 1 + Math.min(sizeUpTo(child, SMALL_PART), SMALL_PART);
        chosen.add(child);
      }
    }
    const kept = inDocumentOrder(children, chosen);
    if (kept.length < children.length) parts.set(container, kept);
    for (const child of kept) if (!isSmallPart(child)) choose(child);
  };
  choose(root);
  return parts;
}

export function followsGap(element: Element, parts: Parts): boolean {
  const kept = parts.size ? parts.get(parentOf(element) as Element) : undefined;
  const previous = kept && element.previousElementSibling;
  return Boolean(previous && !kept.includes(previous));
}

/** The elements at the maximum readable depth that have further children. */
export function tooDeep(root: Element): Element[] {
  let level = [root];
  for (let depth = 0; depth < MAX_DEPTH; depth++)
    level = level.flatMap((element) => [...childElementsOf(element)]);
  return level.filter((element) => element.firstElementChild);
}

function nodesToKeep(container: Element, kept: Element[]): Node[] {
  if (childElementsOf(container).length <= LONG_LIST)
    return childNodesOf(container).filter(
      (node) => !(node instanceof Element) || kept.includes(node),
    );
  const textAt = (node: Node | null): Node[] => (node instanceof Text ? [node] : []);
  const nodes = kept.flatMap((child) => [
    ...textAt(child.previousSibling),
    child,
    ...textAt(child.nextSibling),
  ]);
  return [...new Set(nodes)];
}

/** Runs `read` while the isolated world sees only the chosen children of each container. */
export function withOnly<T>(parts: Parts, read: () => T): T {
  const shadowed: [owner: object, name: string, value: unknown][] = [];
  for (const [container, kept] of parts) {
    const nodes = nodesToKeep(container, kept);
    if (slottedIn(container).length) {
      shadowed.push([container, 'assignedNodes', () => [...nodes]]);
      continue;
    }
    shadowed.push([container.shadowRoot ?? container, 'firstChild', nodes[0] ?? null]);
    for (const [index, node] of nodes.entries())
      shadowed.push([node, 'nextSibling', nodes[index + 1] ?? null]);
  }
  for (const [owner, name, value] of shadowed)
    Object.defineProperty(owner, name, { value, configurable: true });
  try {
    return read();
  } finally {
    for (const [owner, name] of shadowed) Reflect.deleteProperty(owner, name);
  }
}
