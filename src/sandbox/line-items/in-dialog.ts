/** Enters a line in the dialog that adds one to the table. */

import { AgentError, Failure } from '../../shared/text/errors';
import { joined, quoted, text, type Wording } from '../../shared/text/text';
import { fieldOf } from '../actions/fields/field';
import { columnsNamed } from '../actions/targets/rows/columns';
import type { Row } from '../actions/targets/rows/row';
import { fold } from '../in-page/protocol/words';
import { contentOf, type PageNode } from '../snapshot/tree';
import { deadlineMs } from '../system/deadlines';
import { until } from '../system/waiting';
import { buttonAmong, type Dialog, inDialog, type Opened } from '../widgets/lookup/dialog';
import { newRows, shows } from './compare';
import type { Entering } from './in-table';
import type { Cell } from './plan';
import { differenceIn, type SetCell, setCell } from './table';

const FIELD_TIMEOUT_MS = 1_000;
const ROW_TIMEOUT_MS = 2_000;
/** In order of preference. "Add" comes last, since it may belong to a section of the form. */
const CONFIRMS = [
  /^(ok|save((and)?close|line|item|row)?|确定|確定|保存(并关闭)?)$/i,
  /^(confirm|done|apply|submit|确认|確認|提交|完成)$/i,
  /^((add|insert)(line|item|row)?|(确[认定])?(添加|新增|加入))$/i,
];

function fieldsAmong(nodes: PageNode[]): PageNode[] {
  return nodes.filter(({ field, name, ref }) => field && name && ref);
}

/**
 * Waits for the field, which may appear late: when its frame loads, or after an earlier field is
 * set.
 */
async function fieldFor(dialog: Dialog, { heading }: Cell): Promise<PageNode> {
  const { call } = dialog;
  let fields: PageNode[] = [];
  let found: number[] = [];
  const startedAt = Date.now();
  const hasSettled = async (): Promise<boolean> => {
    fields = fieldsAmong(await dialog.nodes());
    found = columnsNamed(
      fields.map(({ name = '' }) => [name]),
      heading,
    );
    return found.length > 0 || (fields.length > 0 && Date.now() - startedAt > FIELD_TIMEOUT_MS);
  };
  await until(hasSettled, { timeoutMs: deadlineMs('ROWS'), intervalMs: 100, signal: call.signal });
  if (found.length === 1 && !heading.startsWith('#')) return fields[found[0]];
  const labels = fields.map(({ name = '' }) => quoted(name, { maxChars: 60 }));
  throw new AgentError(
    text`The line's dialog has ${found.length > 1 ? text`several fields` : text`no field`} ${quoted(heading)}. Its fields: ${labels.length ? joined(labels, ', ') : text`none`}.`,
  );
}

function errorMessagesAmong(nodes: PageNode[]): Wording {
  const said = nodes.flatMap((node) => {
    const isMessage = node.role === 'alert' || (node.isRed && !node.unseen);
    return node.error ?? (isMessage ? fold(contentOf(node)) : []);
  });
  const words = [...new Set(said)].filter((each) => /\p{L}/u.test(each)).join(' ');
  return words ? text` It says: ${quoted(words, { maxChars: 200 })}` : text``;
}

async function fill(entering: Entering, dialog: Dialog): Promise<SetCell[]> {
  const { line, table } = entering;
  const set: SetCell[] = [];
  for (const cell of line.cells.filter(({ value }) => value)) {
    entering.checkpoint();
    const field = await fieldOf(dialog.call, await dialog.named(await fieldFor(dialog, cell)));
    // A read-only field that the page calculates, such as an amount.
    const isComputed = (field.isDisabled || !field.takesText) && field.hasTextValue;
    if (isComputed && shows(field.values.join(), cell.value)) set.push({ ...cell, shown: [] });
    // Unlike a cell's editor, a dialog's field does not close when it loses the focus.
    else set.push(await setCell(dialog.call, { ...field, closesOnBlur: false }, cell, table.code));
  }
  return set;
}

/** The row that has been added to the table since the line was started. */
export async function addedRow({ call, table, line, state }: Entering): Promise<Row | undefined> {
  const addedAmong = (rows: Row[]): Row | undefined => {
    const added = newRows(state.before, rows, line.cells);
    return added.length === 1 && rows.length > state.before.length ? added[0] : undefined;
  };
  const isExpected = (rows: Row[]): boolean => addedAmong(rows) !== undefined;
  return addedAmong(await table.rows(call, { isExpected }));
}

async function confirm(entering: Entering, dialog: Dialog): Promise<void> {
  const { table, state } = entering;
  const nodes = await dialog.nodes();
  const button = CONFIRMS.map((caption) => buttonAmong(nodes, caption)).find(Boolean);
  if (!button)
    throw new AgentError(text`The line's dialog has no enabled button such as OK or Save.`);
  entering.checkpoint();
  await dialog.press(button);
  state.isConfirmed = true;
  table.code.push(...dialog.code);
  if (await dialog.closesWithin(ROW_TIMEOUT_MS)) return;
  entering.checkpoint();
  // Some dialogs stay open for the next line, and others preview a row that is removed on cancel.
  // So cancel first, and then check for the row.
  const pageError = errorMessagesAmong(await dialog.nodes());
  if (!(await dialog.cancel()))
    throw new AgentError(text`The line's dialog did not close.${pageError}`);
  if (await addedRow(entering)) return;
  state.isConfirmed = false;
  throw new AgentError(text`The line's dialog did not accept it.${pageError}`);
}

/**
 * Resolves to the new row once it shows the line. After a failure the dialog is cancelled, unless
 * an approval is pending.
 */
export async function enterInDialog(entering: Entering, opened: Opened): Promise<Row> {
  const { call, state } = entering;
  state.dialog = opened;
  const set = await inDialog(call, opened, async (dialog) => {
    try {
      const cells = await fill(entering, dialog);
      await confirm(entering, dialog);
      return cells;
    } catch (error) {
      const isWaiting = error instanceof Failure || call.tab.network.heldLabels.length > 0;
      if (
        error instanceof AgentError &&
        !isWaiting &&
        !call.tab.hasModal &&
        (await dialog.cancel())
      )
        state.dialog = undefined;
      throw error;
    }
  });

  let row: Row | undefined;
  const isShown = async (): Promise<boolean> => {
    row = await addedRow(entering);
    return row !== undefined && !differenceIn(row, set);
  };
  await call.lease.letPageReact(deadlineMs('SETTLE'));
  await until(isShown, { timeoutMs: ROW_TIMEOUT_MS, intervalMs: 100, signal: call.signal });
  if (!row) throw new AgentError(text`Its dialog has closed, but the table shows no new row.`);
  state.row = row;
  const difference = differenceIn(row, set);
  if (difference) throw new AgentError(difference);
  return row;
}
