/** The state of a cell's edit, and how the cell is found again afterwards. */

import { isEqual } from 'es-toolkit';
import type { Editing } from '../../actions/fields/editing';
import { fieldOf, type Report } from '../../actions/fields/field';
import { likenessOf } from '../../actions/fields/values/same-value';
import { elementIn } from '../../actions/targets/element';
import type { Place } from '../../actions/targets/rows/record-list';
import { statePerAttempt } from '../driver';
import { asBoolean } from '../toggle/driver';
import { hasMoved, inColumns, sameRowIn } from './same-row';

export interface State {
  /** Where it was last seen. Absent once its row has left the list. */
  place?: Place & { column: number };
  /** When the edit began. */
  startedAt?: number;
  hasNewHeldWrite?: () => boolean;
  textBefore?: string;
  hasMoved?: boolean;
  /** The editor's values when it was committed. */
  committed?: string[];
  /** An option was picked from the list that opened with the cell. */
  isPicked?: boolean;
  /** Enters the editor's original value, which is unformatted. */
  undo?(): Promise<unknown>;
  /** The result, where the cell's text cannot show it. */
  report?: Report;
  /** The cell text that has been verified to represent the value. */
  proved?: string;
}

export const stateOf = statePerAttempt((): State => ({}));
const TICKS: Record<string, boolean> = {
  true: true,
  '✓': true,
  '✔': true,
  false: false,
  '✗': false,
  '✘': false,
};

/** Whether the text is a yes or no mark. */
export function isTick(shown = ''): boolean {
  return Object.hasOwn(TICKS, shown);
}

export function textOf({ place }: State): string | undefined {
  return place?.row.texts[place.column];
}

export function showsValue(editing: Editing, shown: string): boolean {
  const { value } = editing.entry;
  if (isTick(shown)) return TICKS[shown] === asBoolean(value);
  const committed = stateOf(editing).committed?.join(', ');
  return [value, committed ?? value].some((each) => likenessOf(each, shown) !== 'changed');
}

/** Finds the cell again, wherever the edit has moved its row. */
export async function findCell(editing: Editing): Promise<boolean> {
  const { call } = editing;
  const state = stateOf(editing);
  const { place } = state;
  if (call.tab.network.navigatingTo || editing.field.frame.isDetached()) return false;
  if (!place) return state.textBefore !== undefined || editing.reread();
  const { list, column } = place;
  const isValue = (shown: string): boolean => showsValue(editing, shown);
  let now = await list.drawn(call);
  // A virtual grid renders other columns after a horizontal scroll.
  const hasSameColumns = !list.facts.virtual || isEqual(now.headings, place.headings);
  let row = hasSameColumns ? sameRowIn(now.rows, place, isValue) : undefined;
  if (!row && list.facts.virtual) {
    // The value was already verified, and the row has only been scrolled away for a later field.
    if (state.proved !== undefined) return true;
    now = inColumns(await list.all(call), place.headings);
    row = sameRowIn(now.rows, place, isValue);
  }
  if (row)
    state.hasMoved ||= list.facts.virtual
      ? hasMoved(now.rows, row, place)
      : row.position !== place.row.position;
  state.place = row && { ...now, list, row, column };
  const [cell] = (row && (await list.partsOf(call, row, column))?.elements) ?? [];
  if (cell) editing.field = await fieldOf(call, elementIn(list.facts.frame, cell));
  return true;
}
