/** Reads the rows that are rendered now, in visual order. */

import { boxOf, isRightToLeft } from '../../perception/geometry';
import { type SeenText, seenTextsIn } from '../../perception/seen-text';
import { cellPlaceOf } from '../../perception/table-markup';
import { cellsOfRow } from '../../perception/table-parts';
import {
  cellsAcross,
  fromTopToBottom,
  hasMergedRows,
  rowAt,
  rowsOfTable,
  type TableRow,
} from '../../perception/table-rows';
import { wordsIn } from '../../perception/text';
import { appearanceOf } from '../../perception/text-walk';
import { isInHiddenContent } from '../../perception/visibility';
import type { DrawnCell, DrawnRow, DrawnRows, Position, RowRequest } from '../../protocol/rows';
import { DocumentInspector } from '../document-inspector';
import { textInside } from '../fields/editors';
import { CellReader } from './cell-text';
import { paneAcross } from './gaps';
import { paneAround, topOf, viewOf } from './panes';
import { bodyRowsOf, type RowSet, sampleCellsOf } from './row-set';
import { isFilterRow, isFolded, isSkeleton } from './row-signs';

function rowsOf(set: RowSet): TableRow[] {
  if (set.kind === 'table') return rowsOfTable(set, isFilterRow);
  return fromTopToBottom(set.parts[0].rows.map((item) => rowAt(item, 'body')));
}

/**
 * The rows from a little above `top`, up to the first gap that is reserved for rows not yet
 * rendered. Gaps occur because a library keeps the focused row when it scrolls away, or renders
 * nothing for a loading row.
 */
function unbrokenFrom(body: TableRow[], top: number, set: RowSet, view: DOMRect): TableRow[] {
  const reaching = body.findIndex(({ box }) => box.bottom > top);
  const first = reaching < 0 ? body.length - 1 : reaching;
  const gapAbove = (at: number): number => body[at].box.top - body[at - 1].box.bottom;
  const gaps = body.slice(1).map((_, at) => gapAbove(at + 1));
  const usualGap = gaps.sort((a, b) => a - b)[Math.floor((gaps.length - 1) / 2)];
  let texts: SeenText[] | undefined;
  const followsRoom = (at: number): boolean => {
    const [above, below] = [body[at - 1], body[at]];
    if (gapAbove(at) - usualGap < 0.9 * Math.min(above.box.height, below.box.height)) return false;
    if (getComputedStyle(below.elements[0]).position !== 'absolute') return false;
    texts ??= seenTextsIn(set.around);
    return !texts.some(({ box }) => box.top >= above.box.bottom && box.bottom <= below.box.top);
  };
  let [start, end] = [first, first + 1];
  while (start > 0 && body[start - 1].box.bottom > top - view.height && !followsRoom(start))
    start -= 1;
  while (end < body.length && !followsRoom(end)) end += 1;
  return body.slice(Math.max(start, 0), end);
}

export function positionOf(set: RowSet): { pane: Element; across?: Element; position: Position } {
  const pane = paneAround(bodyRowsOf(set).at(-1) ?? set.anchor);
  const across = paneAcross(sampleCellsOf(set));
  const start = Math.abs(across?.scrollLeft ?? 0);
  return { pane, across, position: { top: topOf(pane), start, pageTop: scrollY } };
}

export function drawnRowsOf(
  set: RowSet,
  { from, withPlaces }: RowRequest,
  page: DocumentInspector,
): DrawnRows {
  const { pane, across, position } = positionOf(set);
  const view = viewOf(pane);
  const reader = new CellReader(page.builder);
  const isHidden = isInHiddenContent(set.anchor);
  const placeOf = (cell: Element): Partial<DrawnCell> => {
    const [{ left, right }, side] = [boxOf(cell), boxOf(across ?? set.around)];
    return {
      id: page.refs.idOf(cell),
      start: isRightToLeft(cell) ? side.right - right : left - side.left,
    };
  };
  const cellsOf = (row: Element, isHeading: boolean): DrawnCell[] => {
    const around = appearanceOf(row, getComputedStyle(row), { isHidden });
    return cellsOfRow(row).flatMap((cell) => {
      const text = reader.textOf(cell, around, isHeading);
      return text === undefined
        ? []
        : { text, ...cellPlaceOf(cell), ...(withPlaces && placeOf(cell)) };
    });
  };
  const contentOf = (row: TableRow): Pick<DrawnRow, 'cells' | 'nodes'> => {
    const [element] = row.elements;
    if (set.kind === 'table')
      return { cells: cellsAcross(row, (piece) => cellsOf(piece, row.section === 'head')) };
    if (set.kind === 'code') return { cells: [{ text: textInside(element) }] };
    return { cells: [{ text: wordsIn(element) }], nodes: page.list(element, new Map(), {}).nodes };
  };
  const all = rowsOf(set);
  const body = all.filter(({ section }) => section === 'body');
  const places = new Map(body.map((row, place) => [row, place]));
  const origin = view.top - position.top;
  // Read every row if there are merged cells, since one may start far above the requested rows.
  const hasMergedCells = from !== undefined && hasMergedRows(set);
  const wanted = new Set(
    from === undefined || hasMergedCells ? body : unbrokenFrom(body, origin + from, set, view),
  );
  const hasItemsOfParts =
    set.kind === 'list' && body.some(({ elements: [element] }) => element.childElementCount > 2);
  const rows = all
    .filter(({ section }) => section !== 'filter')
    .filter((row) => wanted.has(row) || !places.has(row))
    .map((row): DrawnRow => {
      const { section, box, index } = row;
      const [element] = row.elements;
      const content = contentOf(row);
      const isBlank = content.cells.every(({ text }) => !/[\p{L}\p{N}]/u.test(text));
      return {
        section: section as DrawnRow['section'],
        index,
        place: places.get(row) ?? 0,
        top: box.top - origin,
        height: box.height,
        isUnlike: (hasItemsOfParts && element.childElementCount < 2) || undefined,
        isSkeleton: element.ariaBusy === 'true' || (isBlank && isSkeleton(element)) || undefined,
        ...content,
      };
    });
  return {
    rows: rows.filter(({ cells }) => cells.length),
    hasUnseenText: reader.hasUnseenText,
    hasFoldedRows:
      set.kind === 'table' && [...wanted].some(({ elements: [element] }) => isFolded(element)),
    filterRowCount: all.filter(({ section }) => section === 'filter').length,
    position,
    view: { width: across?.clientWidth ?? 0, height: view.height },
    extent: pane.scrollHeight,
    firstTop: body[0] && body[0].box.top - origin,
  };
}
