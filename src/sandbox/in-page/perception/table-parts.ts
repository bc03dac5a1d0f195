/**
 * Finds the parts of one table. A library may render the heading, the body and frozen columns as
 * separate elements.
 */

import {
  childBoxesOf,
  childElementsOf,
  closest,
  isWithin,
  query,
  selfAndAncestors,
  selfAndDescendants,
  sizeUpTo,
  textContentOf,
} from './flat-tree';
import { boxOf, isRightToLeft } from './geometry';
import { seenTextsIn } from './seen-text';
import { cellPlaceOf, ROW, TABLE } from './table-markup';
import { isDrawn } from './visibility';

export const CELLS = 'td, th, [role=cell], [role=gridcell], [role=columnheader], [role=rowheader]';
const MAX_LEVELS = 6;
const ALIGNED_PX = 4;
/** A scroll bar may lie between two parts. */
const MAX_GAP_PX = 18;
const MAX_PARTS = 12;
const MAX_SEARCHED = 20_000;
const SAMPLE_ROWS = 5;

/** The outermost matching elements inside `root`. Does not search nested tables. */
export function outermostIn(root: Element, selector: string, limit = Infinity): Element[] {
  const found: Element[] = [];
  const search = (parent: Element): void => {
    for (const child of childElementsOf(parent)) {
      if (found.length >= limit) return;
      if (child.matches(selector)) found.push(child);
      else if (!child.matches(TABLE)) search(child);
    }
  };
  search(root);
  return found;
}

export function isOnCanvas(element: Element): boolean {
  return element.closest('canvas') !== null;
}

/** A virtual table reserves space for unrendered rows with an empty row. */
function isSpacer(row: Element): boolean {
  if (row.childElementCount > 1) return false;
  const [cell, ...others] = childBoxesOf(row);
  if (others.length || textContentOf(row)) return false;
  if (!cell) return true;
  const reservesSpace =
    cell.matches('[colspan], [style*=height]') || row.matches('[style*=height]');
  return reservesSpace && !childBoxesOf(cell).length;
}

export function itemsIn(list: Element): Element[] {
  const hasContent = (child: Element): boolean =>
    Boolean(
      child.textContent?.trim() || child.shadowRoot || textContentOf(child) || query(child, 'img'),
    );
  return [...childElementsOf(list)].filter((child) => hasContent(child) && boxOf(child).height > 0);
}

export function rowsOfPart(part: Element): Element[] {
  if (!part.matches(TABLE)) return itemsIn(part);
  const rows = outermostIn(part, ROW).filter((row) => !isSpacer(row));
  return isOnCanvas(part)
    ? rows
    : rows.filter(
        (row) =>
          boxOf(row).height > 1 ||
          (isDrawn(row) &&
            row.localName !== 'tr' &&
            cellsOfRow(row).some((cell) => boxOf(cell).height > 1)),
      );
}

export function cellsOfRow(row: Element): Element[] {
  const declared = outermostIn(row, CELLS);
  if (declared.length || row.matches(ROW)) return declared;
  const children = childBoxesOf(row);
  const isWrapped = children.length === 1 && childBoxesOf(children[0]).length > 0;
  return isWrapped ? cellsOfRow(children[0]) : children;
}

export function isHeadingRow(row: Element): boolean {
  const cells = cellsOfRow(row);
  const isHeading = (cell: Element): boolean =>
    cell.matches('[role=columnheader], th:not([scope=row], [role=rowheader])');
  if (row.parentElement?.localName === 'thead') return true;
  if (!cells.some(isHeading)) return false;
  // A single heading across the table is a title if it is above the column headings, and otherwise
  // names a group.
  if (cells.length === 1 && (cellPlaceOf(cells[0])?.columnSpan ?? 1) > 1) {
    const next = row.nextElementSibling;
    return !row.previousElementSibling && next !== null && isHeadingRow(next);
  }
  return cells.every((cell) => isHeading(cell) || !textContentOf(cell));
}

/** The part's box, clipped by its scroll containers inside `outer`. */
function visibleBoxOf(part: Element, outer: Element): DOMRect {
  let { left, right, top, bottom } = boxOf(part);
  for (const around of selfAndAncestors(part)) {
    if (around === outer) break;
    if (getComputedStyle(around).overflow === 'visible') continue;
    const box = boxOf(around);
    // Use the container's top and bottom: a virtual list may be scrolled far from its rows' box.
    [left, right, top, bottom] = [
      Math.max(left, box.left),
      Math.min(right, box.right),
      box.top,
      box.bottom,
    ];
  }
  return new DOMRect(left, top, right - left, bottom - top);
}

/** Ignores scroll containers around both parts, which do not affect their relative position. */
function visibleBoxesOf(one: Element, other: Element): DOMRect[] {
  const shared = [...selfAndAncestors(one)].find((around) => isWithin(other, around)) ?? one;
  return [one, other].map((part) => visibleBoxOf(part, shared));
}

/**
 * The columns' left edges, from the row with the most cells: group titles and spacers span all
 * columns.
 */
function edgesOf(rows: Element[]): number[] {
  const [cells = []] = rows.map(cellsOfRow).sort((a, b) => b.length - a.length);
  return cells.map((cell) => boxOf(cell).left);
}

function shareColumns(one: Element[], other: Element[]): boolean {
  const [fewer, more] = [edgesOf(one), edgesOf(other)].sort((a, b) => a.length - b.length);
  return (
    fewer.length > 1 &&
    fewer.every((edge) => more.some((each) => Math.abs(each - edge) <= ALIGNED_PX))
  );
}

/** A body may have an invisible copy of the headings that only sizes its columns. */
function showsHeadings(row: Element): boolean {
  return isHeadingRow(row) && seenTextsIn(row).length > 0;
}

function belongTogether(one: Element, other: Element): boolean {
  const boxes = visibleBoxesOf(one, other);
  const [upper, lower] = [one, other]
    .map((part, at) => ({ box: boxes[at], rows: rowsOfPart(part) }))
    .sort((a, b) => a.box.top - b.box.top);
  if (!upper.rows.length || !lower.rows.length) return false;
  const gapBelow = lower.box.top - upper.box.bottom;
  if (gapBelow >= -ALIGNED_PX)
    return (
      gapBelow <= MAX_GAP_PX &&
      !showsHeadings(lower.rows[0]) &&
      shareColumns(upper.rows.slice(-SAMPLE_ROWS).reverse(), lower.rows.slice(0, SAMPLE_ROWS))
    );
  const gapBeside = Math.max(lower.box.left - upper.box.right, upper.box.left - lower.box.right);
  const isAligned = (row: Element): boolean =>
    lower.rows.some((each) => Math.abs(boxOf(each).top - boxOf(row).top) <= ALIGNED_PX);
  return gapBeside <= ALIGNED_PX && upper.rows.slice(-2).every(isAligned);
}

/** Finds a body without any roles by its alignment with the heading. */
function bodyBelow(heading: Element, outer: Element): Element | undefined {
  const isBody = (box: Element): boolean =>
    box.firstElementChild?.firstElementChild != null &&
    !isWithin(heading, closest(box, TABLE) ?? box) &&
    !query(box, TABLE) &&
    belongTogether(heading, box);
  return [...selfAndDescendants(outer)].findLast(
    (box) =>
      box.matches('div, ul') && box.childElementCount > 0 && !isWithin(box, heading) && isBody(box),
  );
}

/** All the elements of the table that `first` belongs to, and a box around them. */
function partsWith(first: Element): { parts: Element[]; around: Element } {
  const parts = [first];
  let around = first;
  if (isOnCanvas(first)) return { parts, around };
  for (const outer of [...selfAndAncestors(first)].slice(1, MAX_LEVELS + 1)) {
    const others = outermostIn(outer, TABLE).filter((table) => !parts.includes(table));
    if (others.length > MAX_PARTS || outer.matches(CELLS)) break;
    const known = parts.length;
    // The loop also visits the parts that it appends.
    for (const part of parts)
      parts.push(
        ...others.filter((other) => !parts.includes(other) && belongTogether(part, other)),
      );
    const isOnlyHeading =
      parts.length === 1 &&
      sizeUpTo(outer, MAX_SEARCHED) <= MAX_SEARCHED &&
      rowsOfPart(first).every(isHeadingRow);
    const body = isOnlyHeading ? bodyBelow(first, outer) : undefined;
    if (body) parts.push(body);
    if (parts.length > known) around = outer;
  }
  return { parts, around };
}

/** A part below the body contains the totals. */
export function isBelow(part: Element, body: Element): boolean {
  const [partBox, bodyBox] = visibleBoxesOf(part, body);
  return partBox.top >= bodyBox.bottom - ALIGNED_PX;
}

/**
 * Sorts side-by-side parts. Frozen columns may start where the body does, so the narrower part
 * comes first.
 */
function inReadingOrder(parts: Element[], around: Element): Element[] {
  const startOf = (part: Element): number => {
    const { left, right } = visibleBoxOf(part, around);
    return Math.round(isRightToLeft(part) ? -right : left);
  };
  const widthOf = (part: Element): number => visibleBoxOf(part, around).width;
  return [...parts].sort((a, b) => startOf(a) - startOf(b) || widthOf(a) - widthOf(b));
}

export interface TableParts {
  /** The elements that render the table's heading, body and frozen columns, in reading order. */
  parts: { element: Element; rows: Element[] }[];
  /** An element that contains all the parts. */
  around: Element;
}

/** `anchor` is any one of the parts. */
export function partsOfTable(anchor: Element): TableParts {
  const { parts, around } = partsWith(anchor);
  return {
    parts: inReadingOrder(parts, around).map((element) => ({ element, rows: rowsOfPart(element) })),
    around,
  };
}

export function hasData({ rows }: TableParts['parts'][number]): boolean {
  return !rows.slice(0, 20).every(isHeadingRow);
}
