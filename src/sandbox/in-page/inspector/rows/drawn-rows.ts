/** The rows that a set has drawn just now, in the order in which a person sees them. */

import { joinedCells } from '../../perception/frozen-columns';
import { boxOf, isRightToLeft } from '../../perception/geometry';
import { markOf } from '../../perception/marks';
import { type SeenText, seenTextsIn } from '../../perception/seen-text';
import { cellPlaceOf } from '../../perception/table-markup';
import { cellsOfRow, isHeadingRow, isOnCanvas, liesBelow } from '../../perception/table-parts';
import { wordsIn } from '../../perception/text';
import { hidesContent, isInHiddenContent } from '../../perception/visibility';
import type { DrawnCell, DrawnRow, DrawnRows, Position, RowRequest } from '../../protocol/rows';
import { DocumentInspector } from '../document-inspector';
import { textInside } from '../fields/editors';
import { CellReader } from './cell-text';
import { paneAcross } from './gaps';
import { paneAround, topOf, viewOf } from './panes';
import { bodyRowsOf, type RowSet, sampleCellsOf } from './row-set';
import { isFilterRow, isFolded, isSkeleton } from './row-signs';

const LEVEL_PX = 3;
const MERGED_CELL =
  ':is([rowspan], [aria-rowspan]):not([rowspan="1"], [aria-rowspan="1"], thead *)';
const MAX_FOOT_ROWS = 3;
const SECTIONS = ['head', 'filter', 'body', 'foot'];

/** A row's share of one part. */
interface Piece {
  element: Element;
  box: DOMRect;
  section: DrawnRow['section'] | 'filter';
  index?: number;
}

function boxOfRow(row: Element): DOMRect {
  const box = boxOf(row);
  return box.height ? box : boxOf(cellsOfRow(row)[0] ?? row);
}

function piecesOfPart(rows: Element[], isFoot: boolean): Piece[] {
  let isAtStart = true;
  return rows.map((element, at): Piece => {
    const isHeading =
      (isAtStart || element.matches(':not(tr), thead > tr')) && isHeadingRow(element);
    if (isAtStart && at > 0 && isFilterRow(element, isHeading, rows[at + 1]))
      return pieceOf(element, 'filter');
    isAtStart &&= isHeading;
    const isInFoot = isFoot || element.parentElement?.localName === 'tfoot';
    return pieceOf(element, isHeading ? 'head' : isInFoot ? 'foot' : 'body');
  });
}

function pieceOf(element: Element, section: Piece['section']): Piece {
  const index = Number(element.ariaRowIndex) || undefined;
  return { element, box: boxOfRow(element), section, index };
}

function piecesOf({ kind, parts, around }: RowSet): Piece[] {
  if (kind !== 'table') return parts[0].rows.map((element) => pieceOf(element, 'body'));
  const withData = parts.filter(({ rows }) => !rows.slice(0, 20).every(isHeadingRow));
  const isFoot = ({ element, rows }: RowSet['parts'][number]): boolean =>
    rows.length <= MAX_FOOT_ROWS &&
    withData.some((body) => body.element !== element && liesBelow(element, body.element, around));
  return parts.flatMap((part) => piecesOfPart(part.rows, isFoot(part)));
}

/** Each row with its pieces. A grid may draw its rows in any order. */
function inRows(set: RowSet): Piece[][] {
  const pieces = piecesOf(set);
  const isNumbered = pieces.every(({ index, section }) => index || section !== 'body');
  const distance = (one: Piece, other: Piece): number => {
    if (one.section !== other.section)
      return SECTIONS.indexOf(one.section) - SECTIONS.indexOf(other.section);
    if (isNumbered && one.index && other.index) return one.index - other.index;
    return Math.abs(one.box.top - other.box.top) < LEVEL_PX ? 0 : one.box.top - other.box.top;
  };
  const hasPieces = set.kind === 'table' && !isOnCanvas(set.anchor);
  const rows: Piece[][] = [];
  for (const piece of pieces.sort(distance)) {
    const last = rows.at(-1);
    if (hasPieces && last && !distance(last[0], piece)) last.push(piece);
    else rows.push([piece]);
  }
  return rows;
}

/**
 * The rows from a little above `top`, up to any room that is kept for undrawn ones. A library keeps
 * the row with the focus, however far it is scrolled away, and may draw nothing for a row that is loading.
 */
function unbrokenFrom(body: Piece[][], top: number, set: RowSet, view: DOMRect): Piece[][] {
  const reaching = body.findIndex(([{ box }]) => box.bottom > top);
  const first = reaching < 0 ? body.length - 1 : reaching;
  const gapAbove = (at: number): number => body[at][0].box.top - body[at - 1][0].box.bottom;
  const gaps = body.slice(1).map((_, at) => gapAbove(at + 1));
  const usualGap = gaps.sort((a, b) => a - b)[Math.floor((gaps.length - 1) / 2)];
  let texts: SeenText[] | undefined;
  const followsRoom = (at: number): boolean => {
    const [above, below] = [body[at - 1][0], body[at][0]];
    if (gapAbove(at) - usualGap < 0.9 * Math.min(above.box.height, below.box.height)) return false;
    if (getComputedStyle(below.element).position !== 'absolute') return false;
    texts ??= seenTextsIn(set.around);
    return !texts.some(({ box }) => box.top >= above.box.bottom && box.bottom <= below.box.top);
  };
  let [start, end] = [first, first + 1];
  while (start > 0 && body[start - 1][0].box.bottom > top - view.height && !followsRoom(start))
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
  const cellsOf = ({ element, section }: Piece): DrawnCell[] => {
    const style = getComputedStyle(element);
    const around = {
      parentStyle: style,
      isHidden: isHidden || hidesContent(element, style),
      mark: markOf(element, style, {}),
    };
    return cellsOfRow(element).flatMap((cell) => {
      const text = reader.textOf(cell, around, section === 'head');
      return text === undefined
        ? []
        : { text, ...cellPlaceOf(cell), ...(withPlaces && placeOf(cell)) };
    });
  };
  const contentOf = (row: Piece[]): Pick<DrawnRow, 'cells' | 'nodes'> => {
    const [{ element }] = row;
    if (set.kind === 'table')
      return {
        cells: joinedCells(row.map((piece) => ({ box: piece.box, cells: cellsOf(piece) }))),
      };
    if (set.kind === 'code') return { cells: [{ text: textInside(element) }] };
    return { cells: [{ text: wordsIn(element) }], nodes: page.listNodes(element, new Map(), {}) };
  };
  const all = inRows(set);
  const body = all.filter(([{ section }]) => section === 'body');
  const places = new Map(body.map((row, place) => [row, place]));
  const origin = view.top - position.top;
  // A merged cell may begin far above the rows that it reaches.
  const hasMergedCells = set.parts.some(({ element }) => element.querySelector(MERGED_CELL));
  const wanted = new Set(
    from === undefined || hasMergedCells ? body : unbrokenFrom(body, origin + from, set, view),
  );
  const hasItemsOfParts =
    set.kind === 'list' && body.some(([{ element }]) => element.childElementCount > 2);
  const rows = all
    .filter(([{ section }]) => section !== 'filter')
    .filter((row) => wanted.has(row) || !places.has(row))
    .map((row): DrawnRow => {
      const [{ element, section, box, index }] = row;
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
    hasFoldedRows: set.kind === 'table' && [...wanted].some(([{ element }]) => isFolded(element)),
    filterRowCount: all.filter(([{ section }]) => section === 'filter').length,
    position,
    view: { width: across?.clientWidth ?? 0, height: view.height },
    extent: pane.scrollHeight,
    firstTop: body[0] && body[0][0].box.top - origin,
  };
}
