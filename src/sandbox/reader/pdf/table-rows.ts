/** Which lines of a table make one row, since a cell's text may be wrapped. */
import { isAmount, isBrokenFigure } from './characters';
import { covers, type Line, middleOf, overlaps } from './geometry';

/** In ems. Lines that are closer overlap, as beside a wrapped cell in a row that is centred. */
const MIN_LINE_DISTANCE = 0.9;
/** In ems. The lines of one cell are no further apart. */
export const MAX_LINE_DISTANCE = 1.65;
/** In ems. Rows are at least so much further apart than the lines of one cell. */
const MIN_ROW_PADDING = 0.1;

/** An underlined word is not enough. */
export function hasRuleAbove({ rulesAbove, phrases }: Line): boolean {
  const ruled = phrases.filter((phrase) =>
    rulesAbove.some((rule) => covers(rule, middleOf(phrase))),
  );
  return ruled.length >= phrases.length / 2;
}

/** A wrapped cell is drawn whole, before the cell to its right. */
export function isInterleaved(upper: Line, lower: Line): boolean {
  if (lower.distanceAbove > MAX_LINE_DISTANCE) return false;
  return lower.phrases.some((phrase) =>
    upper.phrases.some((other) => other.order > phrase.order && other.left > phrase.right),
  );
}

export function overlapsLineAbove({ distanceAbove }: Line): boolean {
  return distanceAbove < MIN_LINE_DISTANCE;
}

/** Two amounts in one column are two rows, however close they are. */
function stacksAmounts(row: Line[], line: Line): boolean {
  const amountsIn = ({ phrases }: Line): Line['phrases'] =>
    phrases.filter(({ text }) => isAmount(text));
  const above = row.flatMap(amountsIn);
  return amountsIn(line).some((amount) =>
    above.some((other) => overlaps(amount, other) && !isBrokenFigure(other.text, amount.text)),
  );
}

function grouped(lines: Line[], continues: (row: Line[], line: Line) => boolean): Line[][] {
  const rows: Line[][] = [];
  for (const line of lines) {
    const row = rows.at(-1);
    if (row && !hasRuleAbove(line) && continues(row, line)) row.push(line);
    else rows.push([line]);
  }
  return rows;
}

/** Undefined unless every row has a rule of its own. */
function rowsByRules(lines: Line[]): Line[][] | undefined {
  const bands = grouped(lines, (_, line) => Number.isFinite(line.distanceAbove));
  const widest = Math.max(...lines.map(({ phrases }) => phrases.length));
  const holdsSeveralRows = (band: Line[]): boolean =>
    band.some((line, index) => stacksAmounts(band.slice(0, index), line)) ||
    band.filter(
      ({ phrases }, index) =>
        phrases.length === widest && !(index && isInterleaved(band[index - 1], band[index])),
    ).length > 1;
  return bands.length > 2 && !bands.some(holdsSeveralRows) ? bands : undefined;
}

function rowsBySpacing(lines: Line[]): Line[][] {
  const pairs = lines.slice(1).map((lower, index) => ({ upper: lines[index], lower }));
  const isDrawnByColumn =
    pairs.filter(({ upper, lower }) => isInterleaved(upper, lower)).length >=
    Math.max(pairs.length - 1, 2);
  const isWrapped = (upper: Line, lower: Line): boolean =>
    overlapsLineAbove(lower) || (!isDrawnByColumn && isInterleaved(upper, lower));
  // A line that starts in the first column, and has more, starts a row.
  const firstColumnEnd = Math.min(...lines.map(({ phrases }) => phrases[0].right));
  const startsRow = ({ phrases }: Line): boolean =>
    phrases.length > 1 && phrases[0].left < firstColumnEnd;
  const rowDistance = Math.min(
    ...pairs
      .filter(({ upper, lower }) => startsRow(lower) && !isWrapped(upper, lower))
      .map(({ lower }) => lower.distanceAbove),
  );
  const isTight = ({ distanceAbove }: Line): boolean =>
    distanceAbove <= MAX_LINE_DISTANCE && distanceAbove < rowDistance - MIN_ROW_PADDING;
  return grouped(
    lines,
    (row, line) =>
      !stacksAmounts(row, line) && (isWrapped(row[row.length - 1], line) || isTight(line)),
  );
}

export function rowsOf(lines: Line[]): Line[][] {
  return rowsByRules(lines) ?? rowsBySpacing(lines);
}
