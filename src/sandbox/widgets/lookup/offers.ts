/** Finds the records that a look-up's dialog offers, and matches a value against them. */

import { groupBy } from 'es-toolkit';
import { areSameWords, withoutCode } from '../../actions/fields/values/choose-option';
import { CELL_ROLES, TABLE_ROLES } from '../../in-page/protocol/roles';
import { fold } from '../../in-page/protocol/words';
import {
  ancestorsOf,
  contentOf,
  descendantsOf,
  flatten,
  hasWordsBesideControls,
  isText,
  isUsable,
  keyOf,
  type PageNode,
  seenTextOf,
} from '../../snapshot/tree';
import { captionOf, isPressable } from './dialog';

/** The caption of a record's own button. */
export const PICKS = /^(select|choose|pick|use|选择|選擇|选取|选中|选用|选定)$/i;

export interface Offer {
  /** A grid with frozen columns draws one row in several parts. */
  parts: PageNode[];
  /** Its non-empty cells or lines. */
  cells: { node: PageNode; words: string }[];
  label: string;
}

function isCommand(node: PageNode): boolean {
  return node.role === 'button' || ancestorsOf(node).some(({ role }) => role === 'button');
}

function cellsOf(record: PageNode): Offer['cells'] {
  const inside = flatten([record]).filter((node) => !node.unseen);
  const cells = inside.filter(({ role }) => CELL_ROLES.has(role));
  const lines = inside.filter((node) => isText(node) && !isCommand(node));
  const nodes = [cells, lines, [record]].find(({ length }) => length) ?? [];
  return nodes
    .map((node) => ({ node, words: fold(cells.length ? seenTextOf(node) : contentOf(node)) }))
    .filter(({ words }) => words !== '');
}

function offerOf(parts: PageNode[]): Offer {
  const cells = parts.flatMap(cellsOf);
  return { parts, cells, label: [...new Set(cells.map(({ words }) => words))].join(' | ') };
}

/** Not a heading, a row of filters, a "no data" line, or a row of a table that lays out the dialog. */
function isDataRow(node: PageNode): boolean {
  if (node.role !== 'row' || node.unseen) return false;
  const inside = descendantsOf(node);
  const cells = inside.filter(({ role }) => CELL_ROLES.has(role));
  const isOneWideCell = cells.length === 1 && (cells[0].cell?.columnSpan ?? 1) > 1;
  return (
    !isOneWideCell &&
    !inside.some(({ role }) => /^(row|columnheader|textbox|searchbox)$/.test(role))
  );
}

function rowOffers(rows: PageNode[]): Offer[] {
  if (rows.every(({ cell }) => cell?.row))
    return Object.values(groupBy(rows, ({ cell }) => cell?.row ?? 0)).map(offerOf);
  const tableOf = (row: PageNode): string =>
    keyOf(ancestorsOf(row).find(({ role }) => TABLE_ROLES.has(role)) ?? { document: '' });
  const tables = Object.values(groupBy(rows, tableOf));
  const areSideBySide = tables.every(({ length }) => length === tables[0].length);
  return areSideBySide
    ? tables[0].map((_, index) => offerOf(tables.map((table) => table[index])))
    : rows.map((row) => offerOf([row]));
}

/** A container with text, whose only control is a "Select" button. */
function isCard(node: PageNode): boolean {
  const isPick = (child: PageNode): boolean => isPressable(child) && PICKS.test(captionOf(child));
  const controls = descendantsOf(node).filter(
    (each) => isUsable(each) && !isCommand(each.parent ?? node),
  );
  const isOnlyControl = controls.length === 1 && isPick(controls[0]);
  const container = isOnlyControl && ancestorsOf(controls[0]).find(hasWordsBesideControls);
  return container === node;
}

/**
 * In order of preference. They are tried only if there is no table, since a tree or a pager beside
 * a table has no records.
 */
const ITEM_KINDS: ((node: PageNode) => boolean)[] = [
  ({ role }) => /^(option|treeitem)$/.test(role),
  ({ role }) => role === 'listitem',
  ({ role }) => /^(radio|checkbox)$/.test(role),
  isCard,
  (node) => /^(link|generic|paragraph)$/.test(node.role) && isUsable(node),
];

export function offersAmong(nodes: PageNode[]): Offer[] {
  const rows = nodes.filter(isDataRow);
  const inRows = rows.length ? rowOffers(rows).filter(({ label }) => label) : [];
  if (inRows.length || nodes.some(({ role }) => role === 'columnheader')) return inRows;
  for (const isItem of ITEM_KINDS) {
    const items = nodes.filter((node) => node.ref && !node.unseen && isItem(node));
    // A tree item's text excludes its child items.
    const own = items.map((item) => ({
      ...item,
      children: item.children.filter((child) => !flatten([child]).some(isItem)),
    }));
    const offers = own.map((item) => offerOf([item])).filter(({ label }) => /\p{L}/u.test(label));
    if (offers.length) return offers;
  }
  return [];
}

/**
 * Whether the text is two or more of the record's cells joined by punctuation, such as `[P1] Green
 * tea`.
 */
export function isMadeOfCells(words: string, { cells }: Offer): boolean {
  const longestFirst = cells.map((cell) => cell.words).sort((a, b) => b.length - a.length);
  const rest = longestFirst.reduce((left, cell) => left.replace(cell, '\0'), fold(words));
  return rest.split('\0').length > 2 && !/[\p{L}\p{N}]/u.test(rest);
}

export function cellNamed({ cells }: Offer, wanted: string): Offer['cells'][number] | undefined {
  return cells.find(
    ({ words }) => areSameWords(words, wanted) || areSameWords(withoutCode(words), wanted),
  );
}

/** Only whole cells match. */
export function isNamedBy(offer: Offer, wanted: string): boolean {
  return cellNamed(offer, wanted) !== undefined || isMadeOfCells(wanted, offer);
}
