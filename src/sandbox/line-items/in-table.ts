/** Enters a line in the cells of a row. */

import { AgentError } from '../../shared/text/errors';
import { quoted, text } from '../../shared/text/text';
import type { TabCall } from '../actions/call';
import { likenessOf } from '../actions/fields/values/same-value';
import { clickOn } from '../actions/pointer/click';
import { elementOf } from '../actions/targets/element';
import type { Row } from '../actions/targets/rows/row';
import { afterAction } from '../browser/settle/settle';
import { parseQuery } from '../snapshot/query';
import { blankRows, isBlankOrDefault, newRows, shows, signatureOf } from './compare';
import type { Line } from './plan';
import type { Unfinished } from './progress';
import { differenceIn, isShownIn, type SetCell, setCell, type Table } from './table';

/** The kinds of field that may have a default value in an empty row. */
const PRESET_KINDS = /^(select|choice|group|date|native-picker)$/;
const SAVES_ROW = /(?<!\p{L})(save|保 ?存|确 ?定)(?!\p{L})/iu;

export interface Entering {
  call: TabCall;
  table: Table;
  line: Line;
  /** Updated after every step, since the command may be interrupted at any point. */
  state: Unfinished;
  /** Throws if no further cell may be set. */
  checkpoint(): void;
}

/** The first row in which nothing has been entered. */
export async function emptyRowAmong(
  { call, table, line }: Entering,
  rows: Row[],
): Promise<Row | undefined> {
  const isEmpty = async (row: Row): Promise<boolean> => {
    for (const cell of line.cells) {
      const cellText = row.texts[cell.column] ?? '';
      if (isBlankOrDefault(cellText) || shows(cellText, cell.value)) continue;
      if (!PRESET_KINDS.test((await table.fieldAt(call, row, cell)).kind)) return false;
    }
    return true;
  };
  for (const row of blankRows(rows, line.cells)) if (await isEmpty(row)) return row;
  return undefined;
}

/**
 * Finds a row after an edit that may have moved it: the one row that has changed and shows the
 * values set.
 */
function follow(
  row: Row,
  before: Row[],
  after: Row[],
  line: Line,
  set: SetCell[],
): Row | undefined {
  const others = before.filter(({ position }) => position !== row.position);
  const changed = new Set(
    newRows(others, after, line.cells).map((each) => signatureOf(each, line.cells)),
  );
  const candidates = after.filter((each) => changed.has(signatureOf(each, line.cells)));
  const showing = candidates.filter((each) => set.every((cell) => isShownIn(each, cell)));
  const likely = showing.length ? showing : candidates;
  const inPlace = likely.find(({ position }) => position === row.position);
  return inPlace ?? (likely.length === 1 && after.length >= before.length ? likely[0] : undefined);
}

/** Presses the row's own Save button. False if it has none. */
async function saveRow({ call, table }: Entering, row: Row): Promise<boolean> {
  const [caption] = SAVES_ROW.exec(row.texts.join(' ')) ?? [];
  if (!caption) return false;
  for (const role of ['button', 'link', 'generic']) {
    const query = parseQuery(`role=${role} name="${caption}"`);
    const found = await table.findIn(call, row, { text: caption, query });
    if (found instanceof AgentError) continue;
    const button = await elementOf(call, found);
    await clickOn(call, button);
    await call.lease.settle(afterAction(true));
    table.code.push(`await page.${button.code}.click();`);
    return true;
  }
  return false;
}

/** Resolves to the row once it shows the line. `rows` are the table's current rows. */
export async function enterInRow(entering: Entering, start: Row, rows: Row[]): Promise<Row> {
  const { call, table, line, state } = entering;
  const set: SetCell[] = [];
  let [row, before] = [start, rows];
  const findRow = async (step: string): Promise<void> => {
    const isExpected = (after: Row[]): boolean => {
      const followed = follow(row, before, after, line, set);
      return followed !== undefined && !differenceIn(followed, set);
    };
    const now = await table.rows(call, { near: row, isExpected });
    state.row = follow(row, before, now, line, set);
    if (!state.row)
      throw new AgentError(text`Its row could not be found again after ${quoted(step)}.`);
    [row, before] = [state.row, now];
  };

  state.row = row;
  for (const cell of line.cells.filter(({ value }) => value)) {
    const isThere = likenessOf(cell.value, row.texts[cell.column] ?? '') !== 'changed';
    if (isThere) {
      set.push({ ...cell, shown: [] });
      continue;
    }
    entering.checkpoint();
    set.push(await setCell(call, await table.fieldAt(call, row, cell), cell, table.code));
    state.set.push(cell.heading);
    await findRow(cell.heading);
    set[set.length - 1].shown.push(row.texts[cell.column] ?? '');
  }
  // If every row has a Save button, it is not expected to disappear after saving.
  const hasSaveButton = ({ texts }: Row): boolean => SAVES_ROW.test(texts.join(' '));
  const isEditedAlone = !before.every(hasSaveButton);
  if (state.set.length && (await saveRow(entering, row))) {
    await findRow('Save');
    if (isEditedAlone && hasSaveButton(row))
      throw new AgentError(text`Its row is still being edited after its Save button was pressed.`);
  }
  const difference = differenceIn(row, set);
  if (difference) throw new AgentError(difference);
  return row;
}
