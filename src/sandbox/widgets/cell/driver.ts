/** A cell: opens it, sets whatever editor appears, commits, and reads the cell back. */

import { AgentError, Failure } from '../../../shared/text/errors';
import { own, text, type Wording } from '../../../shared/text/text';
import { holdChangeOf } from '../../actions/approval';
import type { Editing } from '../../actions/fields/editing';
import {
  type Entry,
  type Field,
  fieldAt,
  fieldOf,
  HELD,
  refused,
  type Report,
  shownValue,
  unread,
} from '../../actions/fields/field';
import { chooseOption, noOption } from '../../actions/fields/values/choose-option';
import { likenessOf } from '../../actions/fields/values/same-value';
import { elementIn, idOf } from '../../actions/targets/element';
import { obstacleError } from '../../actions/targets/obstacles';
import { type Place, placeOf } from '../../actions/targets/rows/record-list';
import { fold } from '../../in-page/protocol/words';
import { named } from '../../snapshot/naming';
import { type Driver, type SetInner, statePerAttempt } from '../driver';
import { asBoolean } from '../toggle/driver';
import { CellEditor } from './editor';
import type { CellQueries } from './protocol';
import { sameRowIn } from './same-row';

interface State {
  /** As it was last seen. Absent once its row has left the list. */
  place?: Place & { column: number };
  textBefore?: string;
  hasMoved?: boolean;
  /** What the editor held when it was committed. */
  committed?: string[];
  /** Enters what the editor held at first, which is the value without any format. */
  undo?(): Promise<unknown>;
  /** What came of it, where the cell's text cannot tell. */
  report?: Report;
  /** The text that has been proved to stand for the value. */
  proved?: string;
}

const stateOf = statePerAttempt((): State => ({}));
/** An entry that puts a cell back is not itself put back. */
const undoEntries = new WeakSet<Entry>();
const TICKS: Record<string, boolean> = {
  true: true,
  '✓': true,
  '✔': true,
  false: false,
  '✗': false,
  '✘': false,
};

function textOf({ place }: State): string | undefined {
  return place?.row.texts[place.column];
}

function showsValue(editing: Editing, shown: string): boolean {
  const { value } = editing.entry;
  if (Object.hasOwn(TICKS, shown)) return TICKS[shown] === asBoolean(value);
  const committed = stateOf(editing).committed?.join(', ');
  return [value, committed ?? value].some((each) => likenessOf(each, shown) !== 'changed');
}

/** Follows the row wherever the edit has put it. */
async function findCell(editing: Editing): Promise<boolean> {
  const { call } = editing;
  const state = stateOf(editing);
  const { place } = state;
  if (call.tab.network.navigatingTo || editing.field.frame.isDetached()) return false;
  if (!place) return state.textBefore !== undefined || editing.reread();
  const { list, column } = place;
  let now = await list.drawn(call);
  let row = sameRowIn(now.rows, place);
  if (!row && list.facts.virtual) {
    // A later command's scrolling does not undo what has been read back.
    if (state.proved !== undefined) return true;
    now = await list.all(call);
    row = sameRowIn(now.rows, place);
  }
  state.hasMoved ||=
    row &&
    (list.facts.virtual
      ? Math.abs(row.top - place.row.top) > 10
      : row.position !== place.row.position);
  state.place = row && { ...now, list, row, column };
  const [cell] = (row && (await list.partsOf(call, row, column))?.elements) ?? [];
  if (cell) editing.field = await fieldOf(call, elementIn(list.facts.frame, cell));
  return true;
}

/** Some cells open only a list. False if it has no such option. */
async function pickFromList(editing: Editing): Promise<boolean> {
  const { call, field, entry } = editing;
  const { options = [] } = (await editing.ask('popup', { ...idOf(field), inFlow: false })) ?? {};
  const option = chooseOption(options, entry.value, 'label');
  if (options.length > 1 && !option) {
    await editing.key('Escape');
    stateOf(editing).report = refused(text`was not set. ${noOption(entry.value, options)}`);
    return true;
  }
  if (!option) return false;
  await holdChangeOf(call, field, [option.label]);
  await editing.press(option.words);
  stateOf(editing).committed = [option.label];
  return true;
}

/** Whether a press has set the cell without any editor. */
async function isSetByPress(editing: Editing): Promise<boolean> {
  const state = stateOf(editing);
  if (!Object.hasOwn(TICKS, state.textBefore ?? '')) return pickFromList(editing);
  await findCell(editing);
  return textOf(state) !== state.textBefore;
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
  const { isRowOpen, isInGrid } = editor.state;
  const mayCancel = !wasOpen || isInGrid;
  const manner = entry.manner === 'text' ? 'any' : entry.manner;
  const inner = await setInner(field, { ...entry, manner }).catch(async (error: unknown) => {
    if (error instanceof AgentError && mayCancel && !editing.call.tab.hasModal)
      await editor.cancel();
    if (error instanceof Failure || !(error instanceof AgentError)) throw error;
    return { editing: undefined, report: refused(text`was not set. ${error.text}`) };
  });
  if (inner.report.state === 'refused') {
    if (mayCancel) await editor.cancel();
    state.report = refused(inner.report.words);
    return;
  }
  if (inner.report.state === 'held') state.committed = inner.editing?.field.values;
  const isLasting = wasOpen || isRowOpen;
  if (await editor.commit(field, isLasting)) return;
  const now = await editor.field();
  if (isLasting && !now?.isInvalid && !now?.problem && !(isInGrid && now?.isActive)) {
    const note = text`holds the value, and its row is still being edited.`;
    state.report =
      isRowOpen && inner.report.state === 'held' ? { state: 'held', words: note } : inner.report;
    return;
  }
  const complaint = now?.problem ? text` The page says: ${shownValue(now.problem)}` : text``;
  const rest =
    mayCancel && (await editor.cancel()) ? text`The edit was cancelled.` : text`It is still open.`;
  state.report = refused(
    text`did not accept the value: its editor stayed open.${complaint} ${rest}`,
  );
}

async function edit(editing: Editing, setInner: SetInner): Promise<void> {
  const { call, field, entry } = editing;
  const state = stateOf(editing);
  if (field.isDisabled) throw new AgentError(text`${named(field)} is read-only.`);
  const place = await placeOf(call, field);
  if (place?.column === undefined) throw obstacleError(field, { kind: 'gone' });
  state.place = { ...place, column: place.column };
  state.textBefore = textOf(state) ?? '';
  if (Object.hasOwn(TICKS, state.textBefore) && showsValue(editing, state.textBefore)) return;

  const editor = await CellEditor.of(editing);
  const wasOpen = editor.state.editor !== undefined;
  let isSet = false;
  await editing.ask('noteShown');
  await editor.open(async () => (isSet = await isSetByPress(editing)));
  const inner = await editor.field();
  if (inner) {
    const earlier: Entry = { value: inner.values.join(', '), manner: 'any' };
    undoEntries.add(earlier);
    if (!undoEntries.has(entry)) state.undo = () => setInner(editing.field, earlier);
    await setEditor(editing, editor, inner, setInner, wasOpen);
  } else if (!isSet) state.report = noEditorReport(editing, editor);
  editing.code.push(
    `await page.${field.code}.dblclick();`,
    `await page.locator(':focus').fill(${JSON.stringify(entry.value)});`,
    `await page.keyboard.press('Enter');`,
  );
}

/** A cell may show a code as its label, or a fraction as a percentage. Its editor shows what it holds. */
async function editorHoldsValue(editing: Editing): Promise<boolean> {
  const { committed, place } = stateOf(editing);
  if (!committed || place?.row.id === undefined || editing.field.kind !== 'cell') return false;
  const editor = await CellEditor.of(editing);
  await editor.open(() => Promise.resolve(false));
  const values = (await editor.field())?.values;
  await editor.cancel();
  await findCell(editing);
  return values !== undefined && likenessOf(committed.join(', '), values.join(', ')) !== 'changed';
}

function moveOf({ place, hasMoved }: State): Wording | undefined {
  if (!hasMoved || !place) return undefined;
  const isCounted = !place.list.facts.virtual || place.row.id === undefined;
  const where = isCounted && place.row.position ? own(` to #${place.row.position}`) : text``;
  return text`Its row has moved${where}, as when the list is sorted.`;
}

async function judge(editing: Editing): Promise<Report> {
  const state = stateOf(editing);
  const { value } = editing.entry;
  if (state.textBefore === undefined) return HELD;
  if (state.report) return state.report;
  const shown = textOf(state);
  if (shown === undefined)
    return unread(
      text`was edited, and its row has left the list, as when it is filtered or paged away. So it could not be read back.`,
    );
  const isProved =
    shown === state.proved ||
    showsValue(editing, shown) ||
    (shown !== state.textBefore && state.proved === undefined && (await editorHoldsValue(editing)));
  if (!isProved) return refused(text`shows ${shownValue(shown)}, not ${shownValue(value)}.`);
  state.proved = shown;
  const isPlain = fold(shown) === fold(value) || Object.hasOwn(TICKS, shown);
  const move = moveOf(state);
  if (isPlain) return move ? { state: 'held', words: text`holds the value. ${move}` } : HELD;
  return {
    state: 'held',
    words: text`shows it as ${shownValue(shown)}.${move ? text` ${move}` : text``}`,
  };
}

/** The common way would lose track of a row that moves. */
async function putBack(editing: Editing, report: Report): Promise<Report> {
  const state = stateOf(editing);
  if (report.state !== 'refused' || textOf(state) === undefined) return report;
  if (textOf(state) === state.textBefore)
    return state.report ? report : refused(text`${report.words} It is as it was.`);
  if (state.undo && state.place?.row.id !== undefined) {
    await state.undo();
    await findCell(editing);
  }
  const shown = textOf(state);
  if (shown === state.textBefore) return refused(text`${report.words} It was put back as it was.`);
  const now =
    shown === undefined
      ? text`Its row has left the list.`
      : text`It now shows ${shownValue(shown)}.`;
  return refused(text`${report.words} ${now}`);
}

export const cellDriver: Driver = {
  takes: ['text', 'option', 'toggle', 'any'],
  async redirect(call, field, entry) {
    const request = { ...idOf(field), kind: 'cell', method: 'fields' };
    const answer = await call.tab.looks.inspector.call(field.frame, 'widgetQuery', request);
    const fields = (answer ?? []) as ReturnType<CellQueries['fields']>;
    const fitting = fields.filter(({ isToggle }) => isToggle === (entry.manner === 'toggle'));
    if (fitting.length > 1)
      throw new AgentError(
        text`${named(field)} has ${fitting.length} fields. Add role= or name= to the target, or use one of their refs: ${own(fitting.map(({ ref }) => ref).join(', '))}`,
      );
    const isPlainField = fitting.length === 1 && (fields.length > 1 || fitting[0].isToggle);
    return isPlainField ? [await fieldAt(call, { selector: fitting[0].ref }), entry] : undefined;
  },
  isRight: ({ field, entry }) => entry.value !== '' && field.values[0] === entry.value,
  strategies: () => [edit],
  reread: findCell,
  judge,
  finish: putBack,
};
