/** What a summary needs to know about the rows of a table or a list. */
import { countBy, partition } from 'es-toolkit';
import { TOTAL_WORDS } from '../in-page/protocol/key-words';
import { CELL_ROLES, TABLE_ROLES } from '../in-page/protocol/roles';
import { type Item, onlyWrapsControl } from './items';
import { isFigure } from './labels';
import { cellsOf, cellText } from './row-text';
import {
  ancestorsOf,
  flatten,
  hasWordsBesideControls,
  isToggle,
  isUsable,
  type PageNode,
  seenTextOf,
} from './tree';

const MAX_CONTROLS_OF_ROW = 5;
/** A list this short is probably a search result, so its rows show their controls. */
const FEW_ROWS = 6;
/** A list up to this length is shown in full, which saves a `read`. */
const SHORT_LIST = 12;
const SAMPLE_ROWS = 5;
const MAX_FOOTER_ROWS = 4;

/** A list item that is one sentence is a row too, so that a gap among such items is marked. */
export function isRow({ node, isRow: hasCells, isWhole }: Item): boolean {
  return hasCells || (isWhole && node.role === 'listitem' && hasWordsBesideControls(node));
}

export function isInRow({ parent }: Item): boolean {
  return parent?.isRow === true;
}

export function isHeaderRow({ node }: Item): boolean {
  const [headings, others] = partition(node.children, ({ role }) => role === 'columnheader');
  return headings.length > 0 && !others.some((cell) => seenTextOf(cell).trim());
}

/** A checkbox that is alone in its cell. The row's own line shows its state. */
export function isRowCheckbox(item: Item): boolean {
  if (!isInRow(item) || !isToggle(item.node)) return false;
  const cell = ancestorsOf(item.node).find(({ role }) => CELL_ROLES.has(role));
  return cell === undefined || !seenTextOf(cell).trim();
}

/** The rows among these items, by table or list. */
export function listsAmong(items: Item[]): Item[][] {
  const lists = new Map<PageNode | undefined, Item[]>();
  for (const item of items.filter(isRow)) {
    const { node } = item;
    const table = ancestorsOf(node).find(({ role }) => TABLE_ROLES.has(role));
    const container = (node.role === 'row' && table) || node.parent;
    if (!lists.has(container)) lists.set(container, []);
    lists.get(container)?.push(item);
  }
  return [...lists.values()];
}

/** The texts of a row's cells, except those that are empty or contain only buttons. */
function dataOf({ node }: Item): string[] {
  const hasOnlyButtons = (cell: PageNode): boolean =>
    !hasWordsBesideControls(cell) && flatten([cell]).some(({ role }) => role === 'button');
  const cells = cellsOf(node).filter((cell) => !hasOnlyButtons(cell));
  return cells.map(cellText).filter(Boolean);
}

function areLabelsAndValues(rows: Item[]): boolean {
  const table = rows.map(dataOf);
  const hasLabel = (cells: string[]): boolean => cells.length <= 2 || /[:：]$/.test(cells[0]);
  return table.every(hasLabel) && table.some(({ length }) => length > 1);
}

/**
 * Whether the rows are labels with values, or sentences. Such rows are shown in full, not sampled.
 */
export function isRecord(rows: Item[]): boolean {
  const first = rows.slice(0, SHORT_LIST);
  if (!first.some((row) => row.isRow)) return true;
  const hasHeadingInEach = first.every(({ node }) =>
    node.children.some(({ role }) => /header$/.test(role)),
  );
  return !first.some(isHeaderRow) && (hasHeadingInEach || areLabelsAndValues(first));
}

/** The headings, and all of a short list or the first rows in view of a long one. */
export function sampleOf(rows: Item[]): Item[] {
  const data = rows.filter((row) => !isHeaderRow(row));
  if (data.length <= SHORT_LIST) return rows;
  const firstInView = data.findIndex(({ node }) => node.inView);
  const start = Math.max(firstInView, 0);
  return [...rows.filter(isHeaderRow), ...data.slice(start, start + SAMPLE_ROWS)];
}

export function areFew(rows: Item[]): boolean {
  return rows.filter((row) => !isHeaderRow(row)).length <= FEW_ROWS;
}

/**
 * Whether every cell of the row is clickable, so that this one is not a separate control. Header
 * cells are, since they sort.
 */
function isOneOfClickableCells({ role, parent }: PageNode): boolean {
  if (!CELL_ROLES.has(role) || role === 'columnheader' || !parent) return false;
  const cells = parent.children.filter(
    (cell) => seenTextOf(cell).trim() && !onlyWrapsControl(cell),
  );
  return cells.length > 1 && cells.every(isUsable);
}

/** The row's own ref does what a click on this cell would. */
export function isCellOfClickableRow(node: PageNode): boolean {
  return node.parent !== undefined && isUsable(node.parent) && isOneOfClickableCells(node);
}

/**
 * The controls of a row that get lines. Clickable cells are used only if it has no other controls.
 */
export function mainControlsOf(controls: PageNode[]): PageNode[] {
  const distinct = controls.filter(
    (node) => !onlyWrapsControl(node) && !isCellOfClickableRow(node),
  );
  const [cells, others] = partition(distinct, isOneOfClickableCells);
  return (others.length ? others : cells).slice(0, MAX_CONTROLS_OF_ROW);
}

/** The first visible control with text, which usually opens the row's record. */
export function leadingControlOf(controls: Item[]): Item | undefined {
  const withWords = controls.filter(
    ({ node }) => !node.unseen && !isToggle(node) && /[\p{L}\p{N}]/u.test(seenTextOf(node)),
  );
  const [first] = mainControlsOf(withWords.map(({ node }) => node));
  return withWords.find(({ node }) => node === first);
}

/** It is in a table's foot, or starts with a word for a total. */
export function isTotalRow(row: Item): boolean {
  if (isHeaderRow(row) || !/\d/.test(row.body ?? '')) return false;
  const group = row.node.parent;
  const groups = group?.role === 'rowgroup' ? (group.parent?.children ?? []) : [];
  const isInFoot =
    group === groups.at(-1) &&
    (group?.children.length ?? 0) <= MAX_FOOTER_ROWS &&
    groups.some(({ children }) => children.length > MAX_FOOTER_ROWS);
  return isInFoot || TOTAL_WORDS.test(row.body?.split(' | ').find(Boolean) ?? '');
}

/** The few rows that have text in a numeric column, such as "out of stock" among prices. */
export function oddRowsOf(rows: Item[]): Item[] {
  const data = rows.filter((row) => row.isRow && !isHeaderRow(row));
  if (data.length <= SHORT_LIST) return [];
  const table = data.map(({ body = '' }) => body.split(' | '));
  const figureCounts = countBy(
    table.flatMap((cells) => [...cells.keys()].filter((column) => isFigure(cells[column]))),
    (column) => column,
  );
  const isOdd = (cell: string, column: number): boolean =>
    figureCounts[column] >= 0.9 * data.length && /\p{L}/u.test(cell) && !/\d/.test(cell);
  return data.filter((_, index) => table[index].some(isOdd));
}
