/**
 * Detects virtual scrolling: the page renders only some rows or columns, and reserves space for the
 * rest.
 */

import { parentOf, query, selfAndAncestors } from '../../perception/flat-tree';
import { boxOf } from '../../perception/geometry';
import { seenTextsIn } from '../../perception/seen-text';
import type { Surroundings } from '../../protocol/rows';
import { paneAround, scrollsAcross, topOf, viewOf } from './panes';

/** A list that renders more rows than this is assumed not to be virtual. */
export const MAX_DRAWN_ROWS = 600;
/** A virtual list sets its size by script. */
const SIZED_BY_SCRIPT = '[style*=height], [style*=padding], [style*=margin], [style*=transform]';

function extentOf(boxes: DOMRect[], from: 'top' | 'left', to: 'bottom' | 'right'): number {
  return Math.max(...boxes.map((box) => box[to])) - Math.min(...boxes.map((box) => box[from]));
}

/** The container that would be filled if all the rows were rendered. */
function roomFor(row: Element, pane: Element): Element | undefined {
  const around = [...selfAndAncestors(row)].slice(1, 6);
  const inPane = around.includes(pane) ? around.slice(0, around.indexOf(pane) + 1) : around;
  const words = parentOf(row)?.textContent?.length ?? 0;
  const containsLittleElse = (box: Element): boolean =>
    (box.textContent?.length ?? 0) <= 1.5 * words + 200;
  return inPane.filter((box) => !box.matches('html, body')).findLast(containsLittleElse);
}

/**
 * The empty height above and below the rows. `least` is the smallest height that suggests missing
 * rows.
 */
function roomAround(rows: Element[]): { above: number; below: number; least: number } | undefined {
  const last = rows.at(-1);
  if (!last || rows.length > MAX_DRAWN_ROWS) return undefined;
  const pane = paneAround(last);
  const room = roomFor(last, pane);
  if (!room || room.scrollHeight <= viewOf(pane).height) return undefined;
  if (!room.matches(SIZED_BY_SCRIPT) && !query(room, SIZED_BY_SCRIPT)) return undefined;
  const extent = extentOf(rows.map(boxOf), 'top', 'bottom');
  if (extent <= 0.4 * viewOf(pane).height) return undefined;
  const filled = [...rows.map(boxOf), ...seenTextsIn(room).map(({ box }) => box)];
  const scrolled = room === pane ? topOf(pane) : 0;
  const above = Math.min(...filled.map(({ top }) => top)) - boxOf(room).top + scrolled;
  return {
    above,
    below: room.scrollHeight - above - extentOf(filled, 'top', 'bottom'),
    least: Math.max(2.5 * Math.min(...rows.map((row) => boxOf(row).height)), 80),
  };
}

export function leavesRoomForRows(rows: Element[]): boolean {
  const room = rows.length > 1 ? roomAround(rows) : undefined;
  return room !== undefined && room.above + room.below > room.least;
}

export function emptyRoomAround(rows: Element[]): Surroundings['emptyRoom'] {
  const room = roomAround(rows);
  return room && { isAbove: room.above > room.least, isBelow: room.below > room.least };
}

export function paneAcross(cells: Element[]): Element | undefined {
  const rows = new Set(cells.flatMap((cell) => parentOf(cell) ?? []));
  return [...rows]
    .flatMap((row) => [...selfAndAncestors(row)].slice(0, 7).find(scrollsAcross) ?? [])
    .at(0);
}

/** `cells` are those of one row. */
export function leavesRoomForColumns(cells: Element[], declared: number): boolean {
  const pane = paneAcross(cells);
  if (!pane || cells.length < 2) return false;
  if (declared) return declared === -1 || declared > cells.length;
  const drawn = cells.reduce((sum, cell) => sum + boxOf(cell).width, 0);
  const isNative = cells[0].matches('td, th');
  const spacing = isNative ? 1 : 1.2;
  return (
    drawn > 0.8 * pane.clientWidth &&
    pane.scrollWidth - drawn * spacing > Math.max((2 * drawn) / cells.length, 0.2 * drawn)
  );
}
