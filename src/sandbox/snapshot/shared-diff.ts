/** A command's result and the record of its step compare the same two looks. This does so once. */

import { type Diff, diffLooks, type DiffOptions } from './diff';
import type { Item } from './items';
import type { Look } from './look';
import { isListRow, isTableRow } from './row-text';
import { ancestorsOf } from './tree';

type Differences = Pick<Diff, 'changes' | 'removed'>;

/** By the earlier look and then the later one, so that neither keeps the other in memory. */
const diffsByRows = new WeakMap<Look, WeakMap<Look, Differences>>();

function isInRow({ node }: Item): boolean {
  return [node, ...ancestorsOf(node)].some((each) => isTableRow(each) || isListRow(each));
}

/** Like `diffLooks`. It keeps the result if `diffByRows` would come to the same. */
export function diffAndShare(before: Look, after: Look, options: DiffOptions): Diff {
  const diff = diffLooks(before, after, options);
  const { changes, gone, removed } = diff;
  const isSameByRows = options.rowsAsLines || ![...changes.keys(), ...gone].some(isInRow);
  if (isSameByRows && !options.showsView) {
    const byLaterLook = diffsByRows.get(before) ?? new WeakMap<Look, Differences>();
    // A copy, since the caller drops the changes that it need not tell.
    byLaterLook.set(after, { changes: new Map(changes), removed });
    diffsByRows.set(before, byLaterLook);
  }
  return diff;
}

/** What differs, with one item for each row. */
export function diffByRows(before: Look, after: Look): Differences {
  return diffsByRows.get(before)?.get(after) ?? diffLooks(before, after, { rowsAsLines: true });
}
