/** A common model for tables, lists and code editors. */

import type { RowSetFacts } from '../../protocol/rows';
import { isWithin, queryAll } from '../../perception/flat-tree';
import { ROW, TABLE } from '../../perception/table-markup';
import {
  cellsOfRow,
  hasData,
  isHeadingRow,
  isOnCanvas,
  outermostIn,
  partsOfTable,
  rowsOfPart,
  type TableParts,
} from '../../perception/table-parts';
import { isDrawn } from '../../perception/visibility';
import { drawnEditorOf, editorTextOf, isCodeEditor, isEditingHost } from '../fields/editors';
import { leavesRoomForRows, MAX_DRAWN_ROWS } from './gaps';
import { listsIn, slotsIn } from './lists';

export interface RowSet extends TableParts {
  kind: RowSetFacts['kind'];
  /** The element that identifies the set to the daemon. */
  anchor: Element;
}

function linesOf(editor: Element): Element[] | undefined {
  if (isEditingHost(editor)) return [...editor.children].filter((line) => line.firstChild);
  return editor.matches('textarea, [role=textbox]') ? drawnEditorOf(editor)?.lines : undefined;
}

export function rowSetAt(anchor: Element): RowSet {
  if (anchor.matches(TABLE)) return { kind: 'table', anchor, ...partsOfTable(anchor) };
  const lines = linesOf(anchor);
  const around = (lines && drawnEditorOf(anchor)?.root) ?? anchor;
  return {
    kind: lines ? 'code' : 'list',
    anchor,
    around,
    parts: [{ element: anchor, rows: lines ?? slotsIn(anchor) }],
  };
}

/** The rows of the set's largest part, without the header and footer rows. */
export function bodyRowsOf({ kind, parts }: RowSet): Element[] {
  const sizeOf = ({ rows }: RowSet['parts'][number]): number =>
    rows.length * (rows.length && cellsOfRow(rows[rows.length - 1]).length + 1);
  const withBody = parts.filter((part) => kind !== 'table' || hasData(part));
  const [largest] = withBody.sort((a, b) => sizeOf(b) - sizeOf(a));
  const rows = largest?.rows ?? [];
  return kind === 'table' && rows.length < 1_000
    ? rows.filter((row) => !isHeadingRow(row) && !row.closest('tfoot'))
    : rows;
}

/** The cells of its first row of data, in all parts. */
export function sampleCellsOf(set: RowSet): Element[] {
  const [row] = bodyRowsOf(set);
  if (!row || set.kind !== 'table') return [];
  const index = row.ariaRowIndex;
  const pieces = index
    ? set.parts.flatMap(({ rows }) => rows.filter((each) => each.ariaRowIndex === index))
    : [row];
  return pieces.flatMap(cellsOfRow);
}

export function lacksRows(set: RowSet): boolean {
  const { kind, anchor, parts } = set;
  if (kind === 'code') return editorTextOf(anchor)?.isPartial ?? false;
  const rows = bodyRowsOf(set);
  const declared = Number(anchor.ariaRowCount ?? rows[0]?.ariaSetSize);
  const drawn = new Set(parts.flatMap((part) => part.rows.map((row) => row.ariaRowIndex ?? row)));
  return declared === -1 || declared > drawn.size || leavesRoomForRows(rows);
}

/**
 * A cheap version of `lacksRows` that runs on every look. It ignores the other parts of a split
 * table.
 */
export function tableLacksRows(table: Element): boolean {
  const rows = outermostIn(table, ROW, MAX_DRAWN_ROWS + 1);
  const statesCount = table.ariaRowCount !== null || rows.some(({ ariaSetSize }) => ariaSetSize);
  if (rows.length > MAX_DRAWN_ROWS && !statesCount) return false;
  const mayBeVirtual =
    table.matches(':not(table), [style], [aria-rowcount]') ||
    table.querySelector(
      ':scope > tbody[style], :scope > tbody > tr[style], :scope > tbody > tr > td[style*=height]',
    );
  return (
    Boolean(mayBeVirtual) &&
    lacksRows({
      kind: 'table',
      anchor: table,
      around: table,
      parts: [{ element: table, rows: rowsOfPart(table) }],
    })
  );
}

export function rowSetsIn(root: Element, likeness?: string): RowSet[] {
  const sets: RowSet[] = [];
  const isTaken = (element: Element): boolean =>
    sets.some(({ parts }) => parts.some((part) => isWithin(element, part.element)));
  const tables = root.matches(TABLE) ? [root] : outermostIn(root, TABLE);
  // The loop also visits nested tables, since a layout table has the real ones in its cells.
  for (const table of tables) {
    const isSeen = isOnCanvas(table) || isDrawn(table);
    if (isSeen && !sets.some(({ parts }) => parts.some(({ element }) => element === table)))
      sets.push(rowSetAt(table));
    const hasNoRows = !outermostIn(table, ROW, 1).length;
    if (table !== root || hasNoRows) tables.push(...outermostIn(table, TABLE));
  }
  const editors = [root, ...queryAll(root, 'textarea, [role=textbox], [contenteditable]')];
  sets.push(...editors.filter((editor) => isCodeEditor(editor) && linesOf(editor)).map(rowSetAt));
  const isInEditor = (list: Element): boolean =>
    sets.some(({ kind, around }) => kind === 'code' && isWithin(list, around));
  sets.push(
    ...listsIn(root, likeness)
      .filter((list) => !isTaken(list) && !isInEditor(list))
      .map(rowSetAt),
  );
  return sets.filter(({ parts }) => parts.some(({ rows }) => rows.length));
}
