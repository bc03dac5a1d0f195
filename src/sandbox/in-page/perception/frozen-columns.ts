/**
 * Joins the pieces of one row. Frozen columns either stand beside the other columns, or cover
 * copies of themselves.
 */

import type { CellPlace } from '../protocol/reading';

const ALIGNED_PX = 3;

export interface TextCell extends CellPlace {
  text: string;
}

interface RowPiece<Cell = TextCell> {
  box: DOMRect;
  cells: Cell[];
}

/** The index of the first column of `main` that `piece` covers, if they overlap. */
function columnBeneath(piece: RowPiece, main: RowPiece, isBeforeMain: boolean): number | undefined {
  const overlaps =
    piece.box.left < main.box.right - ALIGNED_PX && main.box.left < piece.box.right - ALIGNED_PX;
  if (!overlaps) return undefined;
  const last = main.cells.length - piece.cells.length;
  if (!last) return 0;
  const isCopyFrom = (first: number): boolean =>
    piece.cells.every(({ text }, at) => [text, ''].includes(main.cells[first + at].text));
  // Both ends of the row may be blank, so try the piece's own end first.
  const ends = isBeforeMain ? [0, last] : [last, 0];
  const repeatsFrom = (first: number): boolean =>
    piece.cells.every(({ text }, at) => text === main.cells[first + at].text);
  return ends.find(repeatsFrom) ?? ends.find(isCopyFrom);
}

/** `pieces` must be in reading order. */
export function joinedCells<Cell extends TextCell>(pieces: RowPiece<Cell>[]): Cell[] {
  const all = pieces.flatMap(({ cells }) => cells);
  if (all.every(({ column }) => column)) return all.sort((a, b) => a.text.length - b.text.length);
  const main = pieces.reduce((most, piece) =>
    piece.cells.length > most.cells.length ? piece : most,
  );
  const beside: RowPiece<Cell>[] = [];
  for (const piece of pieces) {
    const first = piece === main ? undefined : columnBeneath(piece, main, !beside.includes(main));
    if (first === undefined) beside.push(piece);
    else
      for (const [at, cell] of piece.cells.entries()) if (cell.text) main.cells[first + at] = cell;
  }
  return beside.flatMap(({ cells }) => cells);
}
