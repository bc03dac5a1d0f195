/** What a summary needs to know about a table's rows. */
import { CELL_ROLES } from '../in-page/protocol/roles';
import type { Item } from './items';
import { ancestorsOf, isUsable, seenTextOf, toggleAmong } from './tree';

export const MAX_CONTROLS_OF_ROW = 5;
/** So few, as a search leaves, are there to be acted on. */
const FEW_ROWS = 6;
/** So many are shown whole, which saves a call. A longer list has to be read anyway. */
const SHORT_LIST = 12;
const SAMPLE_ROWS = 4;

export function isInRow({ parent }: Item): boolean {
  return parent?.node.role === 'row';
}

export function isHeaderRow({ node }: Item): boolean {
  return node.children.some(({ role }) => role === 'columnheader');
}

/** A row's own line shows a box that is alone in its cell, ticked or not. */
export function isBoxOfRow(item: Item): boolean {
  if (!isInRow(item) || !toggleAmong([item.node])) return false;
  const cell = ancestorsOf(item.node).find(({ role }) => CELL_ROLES.has(role));
  return cell !== undefined && !seenTextOf(cell).trim();
}

/** How many of these like rows a summary must list. */
export function neededRowsOf(rows: Item[]): number {
  if (rows.length > SHORT_LIST) return SAMPLE_ROWS;
  // Two cells are a label and its value, as in a side panel.
  return rows[0].node.children.length > 2 ? rows.length : 0;
}

/** Each row has the same controls, so no name tells them apart. */
export function controlsOfFewRows(items: Item[]): Set<Item> {
  const rows = items.filter((item) => item.node.role === 'row' && !isHeaderRow(item));
  if (rows.length > FEW_ROWS) return new Set();
  const controlsOf = (row: Item): Item[] =>
    items
      .filter(({ node, parent }) => parent === row && isUsable(node))
      .slice(0, MAX_CONTROLS_OF_ROW);
  return new Set(rows.flatMap(controlsOf));
}
