import { AgentError } from '../../../shared/text/errors';
import { text } from '../../../shared/text/text';

const MAX_ROWS = 200_000;
/** Rows times columns, so empty cells count too. */
const MAX_CELLS = 3_000_000;
const MAX_UNPACKED_MB = 150;
const REMEDY = text`Export it in parts, such as one for each month.`;

export function assertWithinLimits(rowCount: number, columnCount: number): void {
  if (rowCount > MAX_ROWS) throw new AgentError(text`It has over ${MAX_ROWS} rows. ${REMEDY}`);
  if (rowCount * columnCount > MAX_CELLS)
    throw new AgentError(text`It has over ${MAX_CELLS} cells. ${REMEDY}`);
}

export function assertUnpackedSize(bytes: number): void {
  if (bytes > MAX_UNPACKED_MB * 1024 * 1024)
    throw new AgentError(text`It is over ${MAX_UNPACKED_MB} MB when unpacked. ${REMEDY}`);
}
