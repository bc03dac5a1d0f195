/** Marks where rows are missing, so that a list never looks whole when it is not. */
import type { Item } from './items';
import { isHeaderRow, listsAmong } from './rows';

export interface Gaps {
  before: Map<Item, string>;
  /** For the last row of a list that is shown. */
  after: Map<Item, string>;
}

/** Of a large page, some rows may not have been read, and then their number is not known. */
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
