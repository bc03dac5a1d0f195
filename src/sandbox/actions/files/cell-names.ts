/** Spreadsheet-style names for columns and cells, such as `B` and `B2:C3`. */
import { joined, text, type Wording } from '../../../shared/text/text';
import type { CellRange } from '../../session/reader-protocol';

const MAX_LISTED = 10;

export function columnName(index: number): string {
  const letter = String.fromCharCode(65 + (index % 26));
  return index < 26 ? letter : columnName(Math.floor(index / 26) - 1) + letter;
}

export function rangeName(range: CellRange): Wording {
  const first = columnName(range.firstColumn) + range.firstLine;
  const last = columnName(range.lastColumn) + range.lastLine;
  return first === last ? text`${first}` : text`${first}:${last}`;
}

/** Names the first few, and counts the rest. */
export function listOf<Item>(items: Item[], nameOf: (item: Item) => Wording): Wording {
  const names = joined(items.slice(0, MAX_LISTED).map(nameOf), ', ');
  return items.length > MAX_LISTED ? text`${names} and ${items.length - MAX_LISTED} more` : names;
}
