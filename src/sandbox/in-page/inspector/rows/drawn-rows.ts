/** The rows that a set has drawn just now, in the order in which a person sees them. */

import type { DrawnCell, DrawnRow, DrawnRows, Position } from '../../protocol/rows';
import { DocumentInspector } from '../document-inspector';
import { boxOf } from '../fields/boxes';
import { textInside } from '../fields/editors';
import { markOf } from '../marks';
import { cellPlaceOf } from '../tables';
import { wordsIn } from '../text-flow';
import { hidesContent, isInHiddenContent } from '../unseen';
import { CellReader } from './cell-text';
import { paneAcross } from './gaps';
import { isRightToLeft, paneAround, topOf, viewOf } from './panes';
import { bodyRowsOf, type RowSet, sampleCellsOf } from './row-set';
import { cellsOfRow, isHeadingRow, isOnCanvas } from './table-parts';

const LEVEL_PX = 3;
const SECTIONS = ['head', 'body', 'foot'];

/** A row's share of one part. */
interface Piece {
  element: Element;
  box: DOMRect;
  section: DrawnRow['section'];
  index?: number;
}

function boxOfRow(row: Element): DOMRect {
  const box = boxOf(row);
  return box.height ? box : boxOf(cellsOfRow(row)[0] ?? row);
}

function piecesOf({ kind, parts }: RowSet): Piece[] {
  return parts.flatMap(({ rows }) => {
    let isAtStart = kind === 'table';
    return rows.map((element): Piece => {
      const mayBeHeading = isAtStart || (kind === 'table' && element.localName !== 'tr');
      const isHeading = mayBeHeading && isHeadingRow(element);
      isAtStart &&= isHeading;
      const section = isHeading
        ? 'head'
        : element.parentElement?.localName === 'tfoot'
          ? 'foot'
          : 'body';
      return {
        element,
        box: boxOfRow(element),
        section,
        index: Number(element.ariaRowIndex) || undefined,
      };
    });
  });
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

/** A library keeps the row with the focus, however far it is scrolled away. */
function nearView(rows: Piece[][], view: DOMRect): Piece[][] {
  const body = rows.filter(([{ section }]) => section === 'body');
  const firstInView = body.findIndex(([{ box }]) => box.bottom > view.top);
  const start = Math.max(0, (firstInView < 0 ? body.length : firstInView) - 3);
  const near = body.slice(start).filter(([{ box }]) => box.bottom > view.top - view.height);
  const afterGap = near.findIndex(
    ([{ box }], at) => at > 0 && box.top - near[at - 1][0].box.bottom > view.height,
  );
  const kept = new Set(afterGap < 0 ? near : near.slice(0, afterGap));
  return rows.filter((row) => row[0].section !== 'body' || kept.has(row));
}

/** Frozen columns either stand beside the others, or lie over blank copies of themselves. */
function joinedCells(pieces: { box: DOMRect; cells: DrawnCell[] }[]): DrawnCell[] {
  if (pieces.length === 1) return pieces[0].cells;
  const all = pieces.flatMap(({ cells }) => cells);
  if (all.every(({ column }) => column)) return all.sort((a, b) => a.text.length - b.text.length);
  const main = pieces.reduce((most, piece) =>
    piece.cells.length > most.cells.length ? piece : most,
  );
  const isBlankFrom = (first: number, count: number): boolean =>
    main.cells.slice(first, first + count).every(({ text }) => !text);
  const liesOver = (piece: typeof main): boolean => {
    const offsets = [0, main.cells.length - piece.cells.length];
    const overlaps =
      piece.box.left < main.box.right - LEVEL_PX && main.box.left < piece.box.right - LEVEL_PX;
    const repeatsFrom = (first: number): boolean =>
      piece.cells.every(({ text }, at) => text === main.cells[first + at].text);
    const offset = offsets.find(
      (first) => !offsets[1] || isBlankFrom(first, piece.cells.length) || repeatsFrom(first),
    );
    if (!overlaps || offset === undefined) return false;
    for (const [at, cell] of piece.cells.entries()) if (cell.text) main.cells[offset + at] = cell;
    return true;
  };
  return pieces.filter((piece) => piece === main || !liesOver(piece)).flatMap(({ cells }) => cells);
}

export function positionOf(set: RowSet): { pane: Element; across?: Element; position: Position } {
  const pane = paneAround(bodyRowsOf(set).at(-1) ?? set.anchor);
  const across = paneAcross(sampleCellsOf(set));
  return { pane, across, position: { top: topOf(pane), start: Math.abs(across?.scrollLeft ?? 0) } };
}

export function drawnRowsOf(
  set: RowSet,
  { isNearView, withPlaces }: { isNearView?: boolean; withPlaces?: boolean },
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
  const rows = (isNearView ? nearView(all, view) : all).map((row): DrawnRow => {
    const [{ section, box, index }] = row;
    return {
      section,
      index,
      top: box.top - view.top + position.top,
      height: box.height,
      ...contentOf(row),
    };
  });
  return {
    rows: rows.filter(({ cells }) => cells.length),
    hasUnseenText: reader.hasUnseenText,
    position,
    view: { width: across?.clientWidth ?? 0, height: view.height },
  };
}
