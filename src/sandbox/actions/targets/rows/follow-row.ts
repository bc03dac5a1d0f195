/**
 * Finds a field in its record again, after an edit has made the page re-render, sort or filter the
 * list.
 */

import { isEqual } from 'es-toolkit';
import { AgentError } from '../../../../shared/text/errors';
import type { TabCall } from '../../call';
import type { PageElement } from '../element';
import type { TargetOptions } from '../match';
import type { Searched } from './errors';
import { columnIn, tryInRow } from './in-row';
import { type Row, rowsWith } from './row';
import { uniqueWordsOf } from './row-key';
import type { RowTarget } from './syntax';

/** If so, the edit changed the row's own key rather than removing the row. */
function areOthersUnchanged(before: Row[], after: Row[], edited: Row): boolean {
  const isUnchanged = (row: Row, at: number): boolean =>
    row === edited || !row.position || isEqual(row.texts, after[at].texts);
  return after.length >= before.length && before.every(isUnchanged);
}

/** Builds `findAgain` for a target. `searched` must have exactly one match. */
export function followerOf(
  searched: Searched,
  target: RowTarget,
  options: TargetOptions,
): PageElement['findAgain'] {
  const { list, headings, rows: before } = searched;
  const [row] = searched.matches;
  const column = target.column ? columnIn({ headings, row }, target.column) : undefined;
  const otherCells = { ...row, texts: row.texts.filter((_, at) => at !== column) };

  return async (call: TabCall) => {
    const words = uniqueWordsOf(before, otherCells);
    if (!words) return undefined;
    const virtual = list.virtual(call);
    const { rows } = await (virtual ? virtual.around(row) : list.drawn(call));
    const [same, ...others] = rowsWith(rows, words);
    if (!rows.length || others.length) return undefined;
    if (!same) return !virtual && areOthersUnchanged(before, rows, row) ? undefined : 'gone';
    const found = await tryInRow(call, { list, headings, row: same }, target, options);
    if (!found || found instanceof AgentError) return 'gone';
    const selector = `aria-ref=${found.selector}`;
    const [element] = await call.tab.looks.inspector.call(list.facts.frame, 'find', selector);
    return element;
  };
}
