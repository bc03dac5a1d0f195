/** Caches a diff, since a command's result and its step record compare the same two looks. */

import { type Diff, diffLooks, type DiffOptions } from './diff';
import type { Item } from './items';
import type { Look } from './look';
import { isListRow, isTableRow } from './row-text';
import { ancestorsOf } from './tree';

type Differences = Pick<Diff, 'changes' | 'removed'>;

/**
 * Keyed weakly by the earlier look and then the later one, so that neither keeps the other in
 * memory.
 */
const diffsByRows = new WeakMap<Look, WeakMap<Look, Differences>>();

function isInRow({ node }: Item): boolean {
  return [node, ...ancestorsOf(node)].some((each) => isTableRow(each) || isListRow(each));
}

/** Like `diffLooks`, but caches the result when `diffByRows` would compute the same one. */
export function diffAndShare(before: Look, after: Look, options: DiffOptions): Diff {
  const diff = diffLooks(before, after, options);
  const { changes, gone, removed } = diff;
  const isSameByRows = options.rowsAsLines || ![...changes.keys(), ...gone].some(isInRow);
  if (isSameByRows && !options.showsView) {
    const byLaterLook = diffsByRows.get(before) ?? new WeakMap<Look, Differences>();
    // Store a copy, since the caller deletes the changes that it does not report.
    byLaterLook.set(after, { changes: new Map(changes), removed });
    diffsByRows.set(before, byLaterLook);
  }
  return diff;
}

/** What differs, with one item for each row. */
export function diffByRows(before: Look, after: Look): Differences {
  return diffsByRows.get(before)?.get(after) ?? diffLooks(before, after, { rowsAsLines: true });
}
