/** Merges a table's separately drawn header, body and frozen columns into one table node. */

import type { Mask } from '../../shared/secrets/mask';
import type { Facts } from '../in-page/protocol/reading';
import type { DrawnCell, DrawnRow, RowSetFacts } from '../in-page/protocol/rows';
import { contentOf, descendantsOf, type PageNode, toggleAmong } from './tree';

/**
 * Changes the tree of `nodes` in place, and returns the table. A cell that was a node keeps its
 * links.
 */
export function joinTable(
  nodes: PageNode[],
  set: RowSetFacts,
  rows: DrawnRow[],
  mask: Mask,
): PageNode | undefined {
  const inDocument = nodes.filter(({ document }) => document === set.document);
  const byId = new Map(inDocument.map((node) => [node.id, node]));
  const table = byId.get(set.id);
  if (!table) return undefined;
  const newNode = (facts: Facts, children: PageNode[] = []): PageNode => ({
    ...facts,
    document: set.document,
    children,
  });
  const cellNode = ({ id, text, ...cell }: DrawnCell, { section }: DrawnRow): PageNode => {
    const own = byId.get(id);
    const hasContent = own && (contentOf(own).trim() || toggleAmong(descendantsOf(own)));
    const content = hasContent
      ? own.children
      : [newNode({ role: 'text', text: mask(text), gap: '' })];
    return newNode({ role: section === 'head' ? 'columnheader' : 'cell', cell }, content);
  };
  const captions = table.children.filter(({ role }) => role === 'caption');
  const rowNodes = rows.map((row) =>
    newNode(
      { role: 'row' },
      row.cells.map((cell) => cellNode(cell, row)),
    ),
  );
  table.children = [...captions, ...rowNodes];

  const pieces = new Set([
    ...(set.joined?.ids ?? []),
    ...rows.flatMap(({ cells }) => cells.map(({ id }) => id)),
  ]);
  for (const node of inDocument)
    if (node !== table && pieces.has(node.id))
      Object.assign(node, { children: [], name: undefined });
  return table;
}
