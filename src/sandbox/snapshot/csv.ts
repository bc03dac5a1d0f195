import Papa from 'papaparse';
import { gridOf } from './grid';
import { descendantsOf, type PageNode, seenTextOf, toggleAmong } from './tree';

/** What a spreadsheet would run. A number with a sign, a currency or a percent sign is none. */
const FORMULA =
  /^(?![-+]\p{Sc}?(\d[\d,. ]*|\.\d+)(e[-+]?\d+)? ?[%\p{Sc}]?$|-$)\s*[-=+@\t\r＝＋－＠]/iu;
/** Without it, Excel reads anything but ASCII in the wrong encoding. */
const BYTE_ORDER_MARK = '\ufeff';

function cellText(cell: PageNode | undefined): string {
  if (!cell) return '';
  const words = seenTextOf(cell).trim();
  if (words) return words;
  const inside = descendantsOf(cell);
  const toggle = toggleAmong(inside);
  if (toggle) return cell.role === 'columnheader' ? '' : String(toggle.checked ?? false);
  return inside.find(({ role }) => role === 'img')?.name ?? '';
}

/** What a person sees in each cell. */
export function csvOf(table: PageNode): string {
  const grid = gridOf(table);
  const rows = grid.rows.map((row) => row.map(cellText));
  // Some tables repeat their headings at the foot, where they would pass for data.
  if (rows.length > 1 && grid.hasHeader && String(rows.at(-1)) === String(rows[0])) rows.pop();
  const csv = Papa.unparse(rows, { escapeFormulae: FORMULA, newline: '\n' });
  return /\P{ASCII}/u.test(csv) ? BYTE_ORDER_MARK + csv : csv;
}
