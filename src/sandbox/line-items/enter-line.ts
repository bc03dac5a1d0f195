/** Finds or adds the row for one line, and enters the line there. */

import { AgentError } from '../../shared/text/errors';
import { text, word } from '../../shared/text/text';
import { clickOn } from '../actions/pointer/click';
import { elementOf } from '../actions/targets/element';
import { resolveTarget } from '../actions/targets/resolve';
import type { Row } from '../actions/targets/rows/row';
import { afterAction } from '../browser/settle/settle';
import { deadlineMs } from '../system/deadlines';
import { TIMED_OUT, until } from '../system/waiting';
import { inDialog, type Opened, watchForDialog } from '../widgets/lookup/dialog';
import { newRows, shows, signatureOf } from './compare';
import { addedRow, enterInDialog } from './in-dialog';
import { emptyRowAmong, type Entering, enterInRow } from './in-table';
import { rowsWithKey } from './plan';
import type { Unfinished } from './progress';

/** Whether what opened is a form for the line, rather than a message or a new row's drop-down. */
function isForm(opened: Opened, hasNewRow: boolean): boolean {
  if ('popup' in opened) return true;
  const { contains, isModal } = opened.layer;
  return contains.frame || (contains.field && (isModal || !hasNewRow));
}

async function enterInNewRow(entering: Entering, add: string): Promise<Row> {
  const { call, table, line, state } = entering;
  const button = await elementOf(call, await resolveTarget(call, add, { hovers: true }));
  const openedSince = await watchForDialog(call, button.frame);
  await clickOn(call, button);
  table.code.push(`await page.${button.code}.click();`);
  await call.lease.settle(afterAction(true));

  let rows = state.before;
  let dialog: Opened | undefined;
  const hasPlace = async (): Promise<boolean> => {
    entering.checkpoint();
    rows = await table.rows(call);
    const hasNewRow = rows.length > state.before.length;
    const opened = await openedSince(0);
    dialog = opened && isForm(opened, hasNewRow) ? opened : undefined;
    return hasNewRow || dialog !== undefined;
  };
  const waiting = { timeoutMs: deadlineMs('SETTLE'), intervalMs: 100, signal: call.signal };
  if ((await until(hasPlace, waiting)) === TIMED_OUT)
    throw new AgentError(text`Pressing ${word(add)} added no row, and opened no dialog.`);
  if (dialog) return enterInDialog(entering, dialog);

  const added = newRows(state.before, rows, line.cells);
  const row = added.length === 1 ? added[0] : await emptyRowAmong(entering, added);
  if (!row)
    throw new AgentError(text`After ${word(add)}, the new row could not be told from the others.`);
  return enterInRow(entering, row, rows);
}

/** Resumes the line that an earlier command stopped in. Undefined if the line must start again. */
async function resume(entering: Entering, earlier: Unfinished): Promise<Row | undefined> {
  const { call, line, state } = entering;
  const rows = state.before;
  const { dialog, row: left } = earlier;
  if (!dialog) {
    const isLeft = (row: Row): boolean =>
      left?.position === row.position &&
      line.cells.every(
        ({ column, heading }) =>
          !earlier.set.includes(heading) || row.texts[column] === left?.texts[column],
      );
    const row = earlier.set.length ? rows.find(isLeft) : undefined;
    if (row) state.set.push(...earlier.set);
    return row && enterInRow(entering, row, rows);
  }

  state.before = earlier.before;
  const isClosed = 'popup' in dialog && dialog.popup.closed;
  if (!isClosed && (await inDialog(call, dialog, (each) => each.isOpen())))
    return enterInDialog(entering, dialog);
  const row = await addedRow(entering);
  const showsLine = line.cells.every(
    ({ column, value }) => !value || shows(row?.texts[column] ?? '', value),
  );
  if (row && showsLine) return row;
  if (row) {
    Object.assign(state, { row, dialog, isConfirmed: true });
    throw new AgentError(text`The table has gained a row since it was begun, with other values.`);
  }
  state.before = rows;
  return undefined;
}

/** The row that has the line's key, or else an empty row. */
async function existingRowFor(entering: Entering): Promise<Row | undefined> {
  const { line, state } = entering;
  const keyed = line.key ? rowsWithKey(state.before, line.key) : [];
  if (keyed.length > 1) throw new AgentError(text`Several rows now have its key.`);
  if (line.isUpdate && !keyed.length)
    throw new AgentError(
      text`The table no longer shows the row with its key, as when it is filtered or paged away.`,
    );
  return keyed[0] ?? emptyRowAmong(entering, state.before);
}

/**
 * Resolves to the signature of the line's row. `earlier` is a stopped command's progress on this
 * line.
 */
export async function enterLine(
  entering: Entering,
  add: string | undefined,
  earlier: Unfinished | undefined,
): Promise<string> {
  const { call, table, line, state } = entering;
  const signature = (row: Row): string => signatureOf(row, line.cells);
  const resumed = earlier && (await resume(entering, earlier));
  if (resumed) return signature(resumed);

  let row = await existingRowFor(entering);
  if (row && table.list.facts.virtual) {
    // The row was picked from the cache, so check it against the page.
    state.before = await table.rows(call, { near: row });
    row = await existingRowFor(entering);
  }
  if (row) return signature(await enterInRow(entering, row, state.before));
  if (add) return signature(await enterInNewRow(entering, add));
  throw new AgentError(
    text`The table has no empty row. Give --add=<the control that adds one>, or --key=<column> to change rows.`,
  );
}
