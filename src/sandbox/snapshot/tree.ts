import type { Facts, Reading } from '../in-page/protocol/reading';
import { CONTROL_ROLES } from '../in-page/protocol/roles';
import { fold, withMark } from '../in-page/protocol/words';

/** An element or a run of text on the page. */
export interface PageNode extends Facts {
  /** `document` and `id` identify an element for its lifetime. A text has no id. */
  document: string;
  id?: number;
  placeId?: number;
  /** For a field: the role and name that stock gives its control. Queries match these too. */
  alias?: { role: string; name?: string };
  required?: true;
  error?: string;
  isLooselyNamed?: true;
  /** For a changed value: its label. */
  label?: string;
  parent?: PageNode;
  children: PageNode[];
}

export function keyOf({ document, id }: Pick<PageNode, 'document' | 'id'>): string {
  return `${document}:${id}`;
}

export function treeOf({ document, nodes: flat }: Pick<Reading, 'document' | 'nodes'>): {
  nodes: PageNode[];
  roots: PageNode[];
} {
  const nodes: PageNode[] = [];
  for (const { parentIndex, ...facts } of flat) {
    const node: PageNode = { ...facts, document, parent: nodes[parentIndex], children: [] };
    node.parent?.children.push(node);
    nodes.push(node);
  }
  return { nodes, roots: nodes.filter((node) => !node.parent) };
}

/** These nodes and everything inside them, in document order. */
export function flatten(roots: PageNode[]): PageNode[] {
  const nodes: PageNode[] = [];
  const waiting = [...roots].reverse();
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    nodes.push(node);
    for (let index = node.children.length - 1; index >= 0; index--)
      waiting.push(node.children[index]);
  }
  return nodes;
}

export function descendantsOf(node: PageNode): PageNode[] {
  return flatten(node.children);
}

/** The nearest first. */
export function ancestorsOf(node: PageNode): PageNode[] {
  const ancestors: PageNode[] = [];
  for (let next = node.parent; next; next = next.parent) ancestors.push(next);
  return ancestors;
}

export function isText(node: PageNode): boolean {
  return node.role === 'text';
}

export function isUsable({ role, ref, use, cursor }: PageNode): boolean {
  return (
    ref !== undefined && (CONTROL_ROLES.has(role) || use !== undefined || cursor !== undefined)
  );
}

/** An option of a native select, which is picked by its label. */
export function isNativeOption({ role, parent }: PageNode): boolean {
  const select = parent?.role === 'group' ? parent.parent : parent;
  return role === 'option' && select?.value !== undefined;
}

export function isToggle({ role }: PageNode): boolean {
  return /^(checkbox|radio|switch)$/.test(role);
}

export function toggleAmong(nodes: PageNode[]): PageNode | undefined {
  return nodes.find(isToggle);
}

interface Content {
  gap: string;
  text: string;
}

function contentReader(textOf: (node: PageNode) => string): (node: PageNode) => string {
  const known = new WeakMap<PageNode, Content>();
  const compute = (node: PageNode): Content => {
    if (node.fieldPart === 'other' && !node.children.length) return { gap: '', text: '' };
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
  const read = (node: PageNode): Content => {
    const content = known.get(node) ?? compute(node);
    known.set(node, content);
    return content;
  };
  return (node) => read(node).text;
}

/** All the text inside a node. A field contributes its value, and an image its name. */
export const contentOf = contentReader(({ text = '' }) => text);

/** Like `contentOf`, with marks around struck, inserted and superscript text. */
const contentWithMarksOf = contentReader(({ text = '', mark }) => withMark(text, mark));

/** Like `contentOf`, with those marks and with `[unseen]` around invisible text. */
export const markedContentOf = contentReader(({ text = '', unseen, mark }) =>
  unseen ? `[unseen] ${text} [/unseen]` : withMark(text, mark),
);

export function shownContentOf(node: PageNode): string {
  // A control's name includes its invisible text, so that text is not marked.
  return node.unseen || (isUsable(node) && node.name)
    ? contentWithMarksOf(node)
    : markedContentOf(node);
}

export function hasWordsBesideControls(node: PageNode): boolean {
  if (isUsable(node)) return false;
  return (
    /[\p{L}\p{N}]/u.test(node.text ?? node.name ?? node.value ?? '') ||
    node.children.some(hasWordsBesideControls)
  );
}

/** Playwright leaves out a name that only repeats the content, so the content stands in for it. */
export function labelOf(node: PageNode): string {
  return node.name ?? (node.value === undefined ? fold(contentOf(node)) : '');
}

/** The visible text inside a node, including field values but not image names. */
export function seenTextOf(node: PageNode): string {
  if (node.fieldPart === 'other' && !node.children.length) return '';
  if (isText(node)) return node.unseen ? '' : `${node.gap}${withMark(node.text ?? '', node.mark)}`;
  return node.value === undefined ? node.children.map(seenTextOf).join('') : ` ${node.value} `;
}
