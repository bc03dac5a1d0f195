/** Opens a cell, sets whatever editor appears, and commits it. */

import { AgentError, Failure } from '../../../shared/text/errors';
import { text } from '../../../shared/text/text';
import { holdChangeOf } from '../../actions/approval';
import type { Editing } from '../../actions/fields/editing';
import {
  type Entry,
  type Field,
  ACCEPTED,
  refused,
  type Report,
  shownValue,
} from '../../actions/fields/field';
import { watchForHeldWrite } from '../../actions/new-held-writes';
import { chooseOption, noOption } from '../../actions/fields/values/choose-option';
import { idOf } from '../../actions/targets/element';
import { obstacleError } from '../../actions/targets/obstacles';
import { placeOf } from '../../actions/targets/rows/record-list';
import type { Option } from '../../in-page/protocol/fields';
import { named } from '../../snapshot/naming';
import type { SetInner } from '../driver';
import { CellEditor } from './editor';
import { pendingSaveOf } from './saving';
import { findCell, isTick, showsValue, stateOf, textOf } from './state';

/** Entries that restore a cell. If one fails, it is not undone in turn. */
const undoEntries = new WeakSet<Entry>();

/** Picks from the list that has opened with the cell. Resolves to its options if none fits. */
async function pickFromList(editing: Editing): Promise<Option[] | 'picked'> {
  const { call, field, entry } = editing;
  const popup = await editing.ask('popup', { ...idOf(field), inFlow: false });
  const options = popup && !popup.isMultiple ? popup.options : [];
  const option = chooseOption(options, entry.value, 'label');
  if (!option) return options;
  await holdChangeOf(call, field, [option.label]);
  await editing.press(option.words);
  const state = stateOf(editing);
  state.committed = [option.label];
  state.isPicked = true;
  return 'picked';
}

/** A date that cannot be typed is picked in the calendar that has opened with the cell. */
async function hasOpenCalendar(editing: Editing, field: Field): Promise<boolean> {
  if (field.kind !== 'date' || field.takesText) return false;
  const popup = await editing.ask('popup', { ...idOf(field.root), inFlow: false });
  return Boolean(popup?.layerIds.length);
}

/**
 * Whether a click has finished the edit without an editor, by toggling the cell or opening a list.
 */
async function isSetByPress(editing: Editing): Promise<boolean> {
  const state = stateOf(editing);
  if (isTick(state.textBefore)) {
    await findCell(editing);
    return textOf(state) !== state.textBefore;
  }
  const options = await pickFromList(editing);
  if (options === 'picked') return true;
  // A single option may be only a tooltip.
  if (options.length < 2) return false;
  await editing.key('Escape');
  state.report = refused(text`was not set. ${noOption(editing.entry.value, options)}`);
  return true;
}

function noEditorReport(editing: Editing, { state }: CellEditor): Report {
  if (state.isCovered || editing.hasNavigated || !state.cell)
    return refused(
      text`opened no editor, and the press has opened something else. Nothing was typed.`,
    );
  return refused(
    text`opened no editor on a click or a double click, so it may be read-only. If its row has an Edit button, press that first.`,
  );
}

async function setEditor(
  editing: Editing,
  editor: CellEditor,
  field: Field,
  setInner: SetInner,
  wasOpen: boolean,
): Promise<void> {
  const { entry } = editing;
  const state = stateOf(editing);
  const mayCancel = !wasOpen || editor.state.isInGrid;
  // Try the open list first, since a click on the editor would close it.
  const mayHaveList = /^(text|choice)$/.test(field.kind) && !wasOpen;
  const offered = mayHaveList ? await pickFromList(editing) : [];
  if (offered === 'picked') return commit(editing, editor, field, ACCEPTED, wasOpen);

  const mode = entry.mode === 'text' ? 'any' : entry.mode;
  const cameWithPopup = !wasOpen && (await hasOpenCalendar(editing, field));
  const setting = setInner({ ...field, cameWithPopup }, { ...entry, mode });
  const inner = await setting.catch(async (error: unknown) => {
    if (error instanceof AgentError && mayCancel && !editing.call.tab.hasModal)
      await editor.cancel();
    if (error instanceof Failure || !(error instanceof AgentError)) throw error;
    return { editing: undefined, report: refused(text`was not set. ${error.text}`) };
  });
  if (inner.report.state === 'refused') {
    if (mayCancel) await editor.cancel();
    const isNoOption = offered.length > 1 && mode === 'option';
    state.report = refused(
      isNoOption ? text`was not set. ${noOption(entry.value, offered)}` : inner.report.words,
    );
    return;
  }
  if (inner.report.state === 'accepted') state.committed = inner.editing?.field.values;
  await commit(editing, editor, field, inner.report, wasOpen);
}

/** `report` is the editor's own result, which is used if the editor is meant to stay open. */
async function commit(
  editing: Editing,
  editor: CellEditor,
  field: Field,
  report: Report,
  wasOpen: boolean,
): Promise<void> {
  const state = stateOf(editing);
  const { isRowOpen, isInGrid } = editor.state;
  const isLasting = wasOpen || isRowOpen;
  if (await editor.commit(field, isLasting)) return;
  const now = await editor.field();
  if (isLasting && !now?.isInvalid && !now?.problem && !(isInGrid && now?.isActive)) {
    const words = text`holds the value, and its row is still being edited.`;
    state.report = isRowOpen && report.state === 'accepted' ? { state: 'accepted', words } : report;
    return;
  }
  state.report = await pendingSaveOf(editing);
  if (state.report) return;
  const pageError = now?.problem ? text` The page says: ${shownValue(now.problem)}` : text``;
  const isCancelled = (!wasOpen || isInGrid) && (await editor.cancel());
  const rest = isCancelled ? text`The edit was cancelled.` : text`It is still open.`;
  state.report = refused(
    text`did not accept the value: its editor stayed open.${pageError} ${rest}`,
  );
}

export async function edit(editing: Editing, setInner: SetInner): Promise<void> {
  const { call, field, entry } = editing;
  const state = stateOf(editing);
  if (field.isDisabled) throw new AgentError(text`${named(field)} is read-only.`);
  const place = await placeOf(call, field);
  if (place?.column === undefined) throw obstacleError(field, { kind: 'gone' });
  state.place = { ...place, column: place.column };
  state.startedAt = Date.now();
  state.hasNewHeldWrite = watchForHeldWrite(call);
  state.textBefore = textOf(state) ?? '';
  if (isTick(state.textBefore) && showsValue(editing, state.textBefore)) return;

  const editor = await CellEditor.of(editing);
  const wasOpen = editor.state.editor !== undefined;
  let isSet = false;
  await editing.ask('noteShown');
  await editor.open(async () => (isSet = await isSetByPress(editing)));
  const inner = await editor.field();
  if (inner) {
    const earlier: Entry = { value: inner.values.join(', '), mode: 'any' };
    undoEntries.add(earlier);
    if (!undoEntries.has(entry)) state.undo = () => setInner(editing.field, earlier);
    await setEditor(editing, editor, inner, setInner, wasOpen);
  } else if (!isSet) state.report = noEditorReport(editing, editor);
  if (state.isPicked && !state.report && !(await editor.commitChoice()))
    state.report = refused(text`has the choice only in its editor, which is still open.`);
  editing.code.push(
    `await page.${field.code}.dblclick();`,
    `await page.locator(':focus').fill(${JSON.stringify(entry.value)});`,
    `await page.keyboard.press('Enter');`,
  );
}
