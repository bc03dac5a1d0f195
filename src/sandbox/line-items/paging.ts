/** Detects a table that shows only one of several pages. */

import type { TabCall } from '../actions/call';
import { statedCountsIn } from '../actions/reading/proof/stated-counts';
import { idOf } from '../actions/targets/element';
import type { Table } from './table';

/** `aria-rowcount` also counts the rows of headings, filters and totals. */
const MAX_OTHER_ROWS = 4;

/** Judged by the table's pager and stated total. `rowCount` is the number of data rows shown. */
export async function mayHaveOtherPages(
  { tab }: TabCall,
  { list: { facts } }: Table,
  rowCount: number,
): Promise<boolean> {
  const around = await tab.looks.inspector.call(facts.frame, 'surroundings', idOf(facts));
  if (!around) return true;
  const { hasPagerControl = false, highestPage = 1, declaredRows = 0 } = around;
  const stated = statedCountsIn(around, facts.title);
  const { total = 0, page = 1, pages, firstRow = 1 } = stated;
  if (total > rowCount || Math.max(page, pages ?? 1, firstRow, highestPage) > 1) return true;
  // Some pagers leave their arrows enabled when there is only one page.
  if (pages === 1 || (stated.isTotalCertain && total === rowCount)) return false;
  return hasPagerControl || declaredRows > rowCount + MAX_OTHER_ROWS;
}
