/** Collapses each field into one node, in place of the elements that it is drawn with. */

import type { FieldLine } from '../in-page/protocol/reading';
import { flatten, type PageNode } from './tree';

function asField(node: PageNode, line: FieldLine): PageNode {
  const { hasLooseLabel, ...facts } = line;
  const isOwnNode = line.id === node.id;
  const own = { ...node, partial: undefined, checked: undefined, value: undefined, ...facts };
  return {
    ...own,
    // Some fields are named only by their placeholder.
    name: line.name ?? (isOwnNode && node.role === line.role ? node.name : undefined),
    alias: isOwnNode ? { role: node.role, name: node.name } : undefined,
    hint: line.name ? undefined : node.hint,
    invalid: node.invalid ?? (line.error ? true : undefined),
    isLooselyNamed: hasLooseLabel,
    unseen:
      isOwnNode && node.role === line.role && line.value === node.value ? node.unseen : undefined,
    use: node.role === line.role ? node.use : undefined,
    classState: undefined,
  };
}

/** A copy of the tree, or the same roots if it has no field. */
export function withFields(roots: PageNode[]): PageNode[] {
  const nodes = flatten(roots);
  if (!nodes.some(({ field }) => field)) return roots;
  const copies = new Map<PageNode | undefined, PageNode>();
  const copiedRoots: PageNode[] = [];
  const add = (node: PageNode, parent: PageNode | undefined): PageNode => {
    const copy = { ...node, parent, children: [] };
    (parent?.children ?? copiedRoots).push(copy);
    return copy;
  };
  for (const node of nodes) {
    const parent = copies.get(node.parent);
    const { field } = node;
    if (field && field.id !== node.id) {
      // The field's container is not this node, so its first part represents it. The id is negated,
      // since the container may also be in the tree.
      add({ ...asField(node, field), id: -field.id }, parent);
      copies.set(node, add({ ...node, field: undefined, fieldPart: 'other' }, parent));
    } else if (field) copies.set(node, add(asField(node, field), parent));
    else if (node.fieldPart !== 'value') copies.set(node, add(node, parent));
  }
  return copiedRoots;
}
