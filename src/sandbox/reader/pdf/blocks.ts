/** Splits lines into blocks of running text and blocks that may be a table. */
import { isAmount } from './characters';
import type { Line } from './geometry';
import { mayBeHeadings, tableOf } from './table';
import { hasRuleAbove, isInterleaved, MAX_LINE_DISTANCE, overlapsLineAbove } from './table-rows';

export interface Block {
  lines: Line[];
  isTabular: boolean;
}

/** In ems. */
const MAX_ROW_DISTANCE = 4;
const MAX_LINES_WITHOUT_COLUMNS = 8;
const MAX_LINES_ABOVE_HEADINGS = 8;

function hasColumns({ phrases }: Line): boolean {
  return phrases.length > 1;
}

/** Two vertical borders may be just a frame around the page, so require three. */
function isRuled({ borders }: Line): boolean {
  return borders.length > 2;
}

function isOneRow(upper: Line, lower: Line): boolean {
  if (isRuled(upper) && isRuled(lower) && lower.distanceAbove < MAX_ROW_DISTANCE) return true;
  return !hasRuleAbove(lower) && (overlapsLineAbove(lower) || isInterleaved(upper, lower));
}

/** Whether a single-phrase line directly below the table still belongs to it. */
function isLastOfTable(table: Line[], line: Line): boolean {
  const upper = table[table.length - 1];
  if (isOneRow(upper, line)) return true;
  const [phrase] = line.phrases;
  const firstColumnEnd = Math.min(...table.map(({ phrases }) => phrases[0].right));
  const isUnder = (edge: 'left' | 'right'): boolean =>
    upper.phrases.some((other) => Math.abs(other[edge] - phrase[edge]) < 1);
  if (phrase.left < firstColumnEnd) return false;
  if (isAmount(phrase.text)) return isUnder('right') || isUnder('left');
  return line.distanceAbove <= MAX_LINE_DISTANCE && isUnder('left');
}

function isFarBelow(table: Line[], line: Line): boolean {
  if (isRuled(table[table.length - 1]) !== isRuled(line) && !line.borders.length) return true;
  if (isRuled(line)) return line.distanceAbove > 2 * MAX_ROW_DISTANCE;
  if (hasRuleAbove(line) && line.distanceAbove <= MAX_ROW_DISTANCE) return false;
  const rowDistances = table
    .filter((each, index) => index && !isOneRow(table[index - 1], each))
    .map(({ distanceAbove }) => distanceAbove);
  const limit = rowDistances.length ? Math.max(...rowDistances) * 1.7 : MAX_ROW_DISTANCE;
  return line.distanceAbove > Math.max(limit, 2);
}

/** The index after the last line of the table that starts at `start`. */
function endOfTable(lines: Line[], start: number): number {
  let end = start + 1;
  for (let next = end; next < lines.length && next - end < MAX_LINES_WITHOUT_COLUMNS; next++) {
    const [above, line] = [lines.slice(start, next), lines[next]];
    if (isFarBelow(above, line)) break;
    // Headings in a different font after a caption start a new table.
    const isNewTable =
      next > end &&
      mayBeHeadings([line]) &&
      line.phrases[0].font !== lines[end - 1].phrases[0].font;
    if (isNewTable) break;
    if (hasColumns(line) || (next === end && isLastOfTable(above, line))) end = next + 1;
  }
  return end;
}

/**
 * Counts leading lines that are not part of the table, such as "Account: 123" above its headings.
 */
function linesAboveHeadings(lines: Line[]): number {
  const isCleanTable = (part: Line[]): boolean => {
    const { headings, doubt } = tableOf(part);
    return headings !== undefined && !doubt;
  };
  if (isCleanTable(lines)) return 0;
  const index = lines.slice(0, MAX_LINES_ABOVE_HEADINGS).findIndex((line, index) => {
    const isUnlike = (other: Line): boolean =>
      other.phrases.length < line.phrases.length ||
      isRuled(other) !== isRuled(line) ||
      other.phrases.some(({ text }) => /[:：]/.test(text));
    return index > 0 && lines.slice(0, index).every(isUnlike) && isCleanTable(lines.slice(index));
  });
  return Math.max(index, 0);
}

export function blocksOf(lines: Line[]): Block[] {
  const blocks: Block[] = [];
  let done = 0;
  const add = (end: number, isTabular: boolean): void => {
    if (end > done) blocks.push({ lines: lines.slice(done, end), isTabular });
    done = end;
  };
  for (let first = 0; first < lines.length; first = Math.max(first + 1, done)) {
    if (!hasColumns(lines[first])) continue;
    const end = endOfTable(lines, first);
    let start = first;
    while (start > done && isOneRow(lines[start - 1], lines[start])) start--;
    add(start, false);
    add(start + linesAboveHeadings(lines.slice(start, end)), true);
    add(end, true);
  }
  add(lines.length, false);
  return blocks;
}
