/** Sets a cell through its editor, and verifies it by the text that the cell then shows. */

import { AgentError } from '../../../shared/text/errors';
import { own, text, type Wording } from '../../../shared/text/text';
import type { Editing } from '../../actions/fields/editing';
import {
  fieldAt,
  ACCEPTED,
  refused,
  type Report,
  shownValue,
  unread,
} from '../../actions/fields/field';
import { likenessOf } from '../../actions/fields/values/same-value';
import { idOf } from '../../actions/targets/element';
import { fold } from '../../in-page/protocol/words';
import { named } from '../../snapshot/naming';
import type { Driver } from '../driver';
import { CellEditor } from './editor';
import type { CellQueries } from './protocol';
import { pendingSaveOf } from './saving';
import { findCell, isTick, showsValue, type State, stateOf, textOf } from './state';
import { edit } from './write';

/**
 * Reopens the editor to read the raw value, since a cell may show a code as its label, or a
 * fraction as a percentage.
 */
async function editorHasValue(editing: Editing): Promise<boolean> {
  const { committed, place } = stateOf(editing);
  if (!committed || place?.row.id === undefined || editing.field.kind !== 'cell') return false;
  const editor = await CellEditor.of(editing);
  await editor.open(() => Promise.resolve(false));
  const values = (await editor.field())?.values;
  await editor.cancel();
  await findCell(editing);
  return values !== undefined && likenessOf(committed.join(', '), values.join(', ')) !== 'changed';
}

function moveOf(state: State): Wording | undefined {
  const { place } = state;
  if (!state.hasMoved || !place) return undefined;
  const isCounted = !place.list.facts.virtual || place.row.id === undefined;
  const where = isCounted && place.row.position ? own(` to #${place.row.position}`) : text``;
  return text`Its row has moved${where}, as when the list is sorted.`;
}

async function judge(editing: Editing): Promise<Report> {
  const state = stateOf(editing);
  const { value } = editing.entry;
  if (state.textBefore === undefined) return ACCEPTED;
  if (state.report) return state.report;
  const shown = textOf(state);
  if (shown === undefined)
    return unread(
      text`was edited, and its row has left the list, as when it is filtered or paged away. So it could not be read back.`,
    );
  const isShown = shown === state.proved || showsValue(editing, shown);
  const pending = isShown ? undefined : await pendingSaveOf(editing);
  if (pending) return pending;
  const isProved =
    isShown ||
    (shown !== state.textBefore && state.proved === undefined && (await editorHasValue(editing)));
  if (!isProved) return refused(text`shows ${shownValue(shown)}, not ${shownValue(value)}.`);
  state.proved = shown;
  const isPlain = fold(shown) === fold(value) || isTick(shown);
  const move = moveOf(state);
  if (isPlain)
    return move ? { state: 'accepted', words: text`holds the value. ${move}` } : ACCEPTED;
  return {
    state: 'accepted',
    words: text`shows it as ${shownValue(shown)}.${move ? text` ${move}` : text``}`,
  };
}

/** Restores the cell after a refusal. The generic undo would lose track of a row that moves. */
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
    const fitting = fields.filter(({ isToggle }) => isToggle === (entry.mode === 'toggle'));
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
