import type { Facts, Reading } from './protocol';
import { CONTROL_ROLES } from './roles';

/** An element or a run of text, as a person meets it. */
export interface Node extends Facts {
  /** Its document and id, which name an element for as long as it exists. A text has no id. */
  document: string;
  id?: number;
  placeId?: number;
  parent?: Node;
  children: Node[];
}

export function keyOf({ document, id }: Pick<Node, 'document' | 'id'>): string {
  return `${document}:${id}`;
}

export function treeOf({ document, nodes: flat }: Reading): { nodes: Node[]; roots: Node[] } {
  const nodes: Node[] = [];
  for (const { parentIndex, ...facts } of flat) {
    const node: Node = { ...facts, document, parent: nodes[parentIndex], children: [] };
    node.parent?.children.push(node);
    nodes.push(node);
  }
  return { nodes, roots: nodes.filter((node) => !node.parent) };
}

/** These nodes and everything inside them, in document order. */
export function flatten(roots: Node[]): Node[] {
  const nodes: Node[] = [];
  const waiting = [...roots].reverse();
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    nodes.push(node);
    for (let index = node.children.length - 1; index >= 0; index--)
      waiting.push(node.children[index]);
  }
  return nodes;
}

export function descendantsOf(node: Node): Node[] {
  return flatten(node.children);
}

/** The nearest first. */
export function ancestorsOf(node: Node): Node[] {
  const ancestors: Node[] = [];
  for (let next = node.parent; next; next = next.parent) ancestors.push(next);
  return ancestors;
}

export function isText(node: Node): boolean {
  return node.role === 'text';
}

export function isUsable({ role, ref, use, cursor }: Node): boolean {
  return (
    ref !== undefined && (CONTROL_ROLES.has(role) || use !== undefined || cursor !== undefined)
  );
}

/** An option of a native select, which is picked by its label. */
export function isNativeOption({ role, parent }: Node): boolean {
  const select = parent?.role === 'group' ? parent.parent : parent;
  return role === 'option' && select?.value !== undefined;
}

export function toggleAmong(nodes: Node[]): Node | undefined {
  return nodes.find(({ role }) => /^(checkbox|radio|switch)$/.test(role));
}

export function fold(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

interface Content {
  gap: string;
  text: string;
}

function contentReader(textOf: (node: Node) => string): (node: Node) => string {
  const known = new WeakMap<Node, Content>();
  const compute = (node: Node): Content => {
    if (isText(node)) return { gap: node.gap ?? '', text: textOf(node) };
    if (node.value !== undefined) return { gap: ' ', text: node.value };
    const parts = node.children.map(read).filter(({ text }) => text);
    if (!parts.length) return { gap: ' ', text: node.name ?? '' };
    const text = parts.reduce(
      (whole, part, index) => whole + (index ? part.gap : '') + part.text,
      '',
    );
    return { gap: parts[0].gap, text };
  };
  const read = (node: Node): Content => {
    const content = known.get(node) ?? compute(node);
    known.set(node, content);
    return content;
  };
  return (node) => read(node).text;
}

/** All the words inside a node, across its markup. A field stands for its value, and a picture for its name. */
export const contentOf = contentReader(({ text = '' }) => text);

/** The same for showing, where unseen words say so. */
export const markedContentOf = contentReader(({ text = '', unseen }) =>
  unseen ? `[unseen] ${text} [/unseen]` : text,
);

/** Playwright leaves out a name that only repeats the content, so the content stands in for it. */
export function labelOf(node: Node): string {
  return node.name ?? (node.value === undefined ? fold(contentOf(node)) : '');
}
