/** A grid that is drawn on a canvas may contain a fallback table for screen readers. */

import { cellPlaceOf, TABLE } from '../perception/table-markup';
import type { FlatNode } from '../protocol/reading';
import { CELL_ROLES } from '../protocol/roles';
import { fold } from '../protocol/words';
import type { Sources } from './element-facts';

/** Lists the fallback table's nodes. It has no layout, so Playwright omits it. */
export function tableNodesIn(
  canvas: Element,
  firstIndex: number,
  { builder, refs }: Sources,
): [FlatNode, Element][] {
  const table = canvas.querySelector(TABLE);
  const nodes: [FlatNode, Element][] = [];
  const list = (element: Element, parentIndex: number): void => {
    const role = builder.roleOf(element);
    const index = firstIndex + nodes.length;
    const facts = { role, parentIndex, id: refs.idOf(element), cell: cellPlaceOf(element) };
    nodes.push([element === table ? { ...facts, ref: refs.refOf(element) } : facts, element]);
    const text = CELL_ROLES.has(role) ? fold(element.textContent ?? '') : undefined;
    if (text) nodes.push([{ role: 'text', parentIndex: index, text, gap: '\n' }, element]);
    if (text === undefined) for (const child of element.children) list(child, index);
  };
  if (table) list(table, firstIndex - 1);
  return nodes;
}
