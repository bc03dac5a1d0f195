/** Finds the rows of tables and of lists that only look like tables, and gives each one line of text. */
import { countBy, maxBy } from 'es-toolkit';
import { clip } from '../../shared/text/print';
import { CELL_ROLES, FIELD_ROLES } from '../in-page/protocol/roles';
import { fold } from '../in-page/protocol/words';
import { fromFirstDifference } from './difference';
import {
  contentOf,
  descendantsOf,
  hasWordsBesideControls,
  isText,
  isToggle,
  isUsable,
  type PageNode,
  seenTextOf,
  shownContentOf,
  toggleAmong,
} from './tree';

const MAX_CELL_CHARS = 70;
/** Fewer or longer siblings than this are treated as page sections, not rows. */
const MIN_LIST_ROWS = 4;
const MAX_LIST_ROW_CHARS = 400;

export function containsRows(node: PageNode): boolean {
  return descendantsOf(node).some(({ role }) => role === 'row');
}

export function isTableRow(node: PageNode): boolean {
  return node.role === 'row' && node.children.length > 0 && !containsRows(node);
}

function partsOf({ children }: PageNode): PageNode[] {
  return children.length === 1 && children[0].children.length ? partsOf(children[0]) : children;
}

function mayBeListRow(node: PageNode): boolean {
  if (!/^(generic|listitem|article)$/.test(node.role)) return false;
  if (contentOf(node).length > MAX_LIST_ROW_CHARS) return false;
  if (!node.children.some(hasWordsBesideControls)) return false;
  const needsOwnLine = (inner: PageNode): boolean =>
    inner.role === 'row' ||
    inner.use === 'draggable' ||
    (FIELD_ROLES.has(inner.role) && !isToggle(inner));
  return !descendantsOf(node).some(needsOwnLine);
}

/** Two plain texts are a label and its value. */
function hasColumns(node: PageNode): boolean {
  const columns = partsOf(node).filter((part) => !isText(part) && contentOf(part));
  return columns.length > 2 || (columns.length === 2 && descendantsOf(node).some(isUsable));
}

const listRows = new WeakMap<PageNode, Set<PageNode>>();

/**
 * A container is a list when at least half of its children are short and have the same structure.
 */
function listRowsOf({ children }: PageNode): PageNode[] {
  if (children.length < MIN_LIST_ROWS) return [];
  const candidates = children.filter(mayBeListRow);
  const withColumns = candidates.filter(hasColumns);
  const shapeOf = (node: PageNode): string => `${node.role} ${partsOf(node)[0].role}`;
  const counts = countBy(withColumns, shapeOf);
  const typical = maxBy(withColumns, (node) => counts[shapeOf(node)]);
  if (!typical || counts[shapeOf(typical)] < Math.max(MIN_LIST_ROWS, children.length / 2))
    return [];
  return candidates.filter(({ role }) => role === typical.role);
}

export function isListRow(node: PageNode): boolean {
  const { parent } = node;
  if (!parent) return false;
  if (!listRows.has(parent)) listRows.set(parent, new Set(listRowsOf(parent)));
  return listRows.get(parent)?.has(node) === true;
}

export function cellsOf(row: PageNode): PageNode[] {
  const isCell = (node: PageNode): boolean =>
    CELL_ROLES.has(node.role) ||
    !node.children.length ||
    (row.role !== 'row' && (isUsable(node) || !contentOf(node).includes('\n')));
  const cellsIn = (node: PageNode): PageNode[] =>
    node.children.flatMap((child) => (isCell(child) ? [child] : cellsIn(child)));
  return cellsIn(row);
}

export function cellText(cell: PageNode): string {
  const inside = [cell, ...descendantsOf(cell)];
  const toggle = toggleAmong(inside);
  const hasWords = inside.some((node) => (isText(node) && !node.unseen) || node.value);
  if (toggle && !hasWords) return toggle.checked ? '[x]' : '[ ]';
  return fold(hasWords ? seenTextOf(cell) : shownContentOf(cell));
}

const places = new WeakMap<PageNode, number>();

function neighboursOf(row: PageNode): PageNode[] {
  const siblings = row.parent?.children ?? [];
  if (!places.has(row)) for (const [place, node] of siblings.entries()) places.set(node, place);
  const place = places.get(row) ?? 0;
  return [siblings[place - 1], siblings[place + 1]].filter(Boolean);
}

/**
 * Truncates a cell. If it would then equal the cell above or below, it keeps the part that differs.
 */
function shortCellText(cell: PageNode, row: PageNode, column: number): string {
  const words = cellText(cell);
  if (words.length <= MAX_CELL_CHARS) return words;
  const start = clip(words, MAX_CELL_CHARS);
  const lookalike = neighboursOf(row)
    .flatMap((neighbour) => cellsOf(neighbour)[column] ?? [])
    .map(cellText)
    .find((other) => other !== words && clip(other, MAX_CELL_CHARS) === start);
  if (!lookalike) return start;
  const rest = fromFirstDifference(words, lookalike, MAX_CELL_CHARS);
  return clip(words, MAX_CELL_CHARS / 2).slice(0, -1) + clip(rest, MAX_CELL_CHARS);
}

/** Each cell is truncated separately, so that the last cell is never lost. */
export function rowText(row: PageNode): string {
  const texts = cellsOf(row).map((cell, column) => shortCellText(cell, row, column));
  return (row.role === 'row' ? texts : texts.filter(Boolean)).join(' | ');
}
