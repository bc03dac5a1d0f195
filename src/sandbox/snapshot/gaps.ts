/** Marks where rows are left out, so that a partial list never looks complete. */
import type { Item } from './items';
import { isHeaderRow, listsAmong } from './rows';

export interface Gaps {
  before: Map<Item, string>;
  /** The marker after the last shown row of a list. */
  after: Map<Item, string>;
}

/** On a large page some rows may not have been read, and then the count is unknown. */
function gapLine(missing: Item[], hasUnread: boolean): string | undefined {
  if (hasUnread) return '(… more rows)';
  if (!missing.length) return undefined;
  return `(… ${missing.length} ${missing.length === 1 ? 'row' : 'rows'})`;
}

export function gapsAmong(wanted: Item[], shown: { has(item: Item): boolean }): Gaps {
  const gaps: Gaps = { before: new Map(), after: new Map() };
  for (const rows of listsAmong(wanted)) {
    let last: Item | undefined;
    let missing: Item[] = [];
    let hasUnread = false;
    for (const row of rows) {
      hasUnread ||= row.node.followsGap === true;
      if (!shown.has(row)) {
        if (!isHeaderRow(row)) missing.push(row);
        continue;
      }
      const line = gapLine(missing, hasUnread);
      if (line) gaps.before.set(row, line);
      [last, missing, hasUnread] = [row, [], false];
    }
    const line = gapLine(missing, hasUnread);
    if (last && line) gaps.after.set(last, line);
  }
  return gaps;
}
