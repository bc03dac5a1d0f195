import { compact, outline, summary } from './lines';
import { subtree, type Node } from './tree';

interface Diff {
  /** New (`+`) and changed (`~`) nodes of the later snapshot, in document order. */
  marks: Map<Node, '+' | '~'>;
  /** The topmost nodes of the earlier snapshot that are gone. */
  removed: Node[];
}

/** Focus moves with nearly every action, and is not news. */
const settled = (node: Node): string => node.line.replace(' [active]', '').replace(/:$/, '');

/** A node with a ref is known by it; any other by its parent and its text. */
function index(nodes: Node[]): Map<string, Node> {
  const keys = new Map<Node | undefined, string>();
  const repeats = new Map<string, number>();
  const byKey = new Map<string, Node>();
  for (const node of nodes) {
    const base = node.ref ?? `${keys.get(node.parent)}>${node.role} ${node.name || node.value}`;
    const repeat = repeats.get(base) ?? 0;
    repeats.set(base, repeat + 1);
    keys.set(node, `${base}#${repeat}`);
    byKey.set(`${base}#${repeat}`, node);
  }
  return byKey;
}

/** Linear in the size of both snapshots. */
export function diffSnapshots(before: Node[], after: Node[]): Diff {
  const [earlier, later] = [index(before), index(after)];
  const positions = new Map(before.map((node, position) => [node, position]));
  const twins = new Map([...later].map(([key, node]) => [node, earlier.get(key)]));
  const reordered = new Set<Node>();
  const marks: Diff['marks'] = new Map();
  for (const node of after) {
    const twin = twins.get(node);
    const order = node.children.flatMap((child) =>
      child.ref ? (positions.get(twins.get(child) as Node) ?? []) : [],
    );
    // A sorted table has no new lines, but its order is the news.
    if (
      order.some((position, at) => position < order[at - 1]) ||
      reordered.has(node.parent as Node)
    )
      reordered.add(node);
    if (!twin) marks.set(node, '+');
    else if (reordered.has(node) || settled(twin) !== settled(node)) marks.set(node, '~');
  }
  const kept = new Set(twins.values());
  return {
    marks,
    removed: before.filter((node) => !kept.has(node) && (!node.parent || kept.has(node.parent))),
  };
}

export function removalLine(node: Node): string {
  const inside = subtree(node).length - 1;
  return `- removed ${summary(node, 60)
    .replace(/ \[(ref=\w+|active|cursor=pointer)\]/g, '')
    .slice(0, 120)}${inside > 3 ? ` (${inside} lines)` : ''}`;
}

export function diffLines(
  { marks, removed }: Diff,
  lineOf: (node: Node) => string = compact,
): string[] {
  return [
    ...outline([...marks.keys()], (node) => `${marks.get(node)} ${lineOf(node)}`),
    ...removed.map(removalLine),
  ];
}
