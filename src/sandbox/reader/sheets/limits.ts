import { AgentError } from '../../../shared/text/errors';
import { text } from '../../../shared/text/text';

export const MAX_ROWS = 200_000;
/** Rows times columns, so empty cells count too. */
export const MAX_CELLS = 5_000_000;

export function assertWithinLimits(rowCount: number, columnCount: number): void {
  if (rowCount <= MAX_ROWS && rowCount * columnCount <= MAX_CELLS) return;
  throw new AgentError(
    text`It has over ${MAX_ROWS} rows or ${MAX_CELLS} cells. Export it in parts, such as one for each month.`,
  );
}
