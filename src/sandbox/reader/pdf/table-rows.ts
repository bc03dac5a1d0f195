/** Groups a table's lines into rows, since a cell's text may wrap. */
import { isAmount, isBrokenFigure } from './characters';
import { covers, type Line, middleOf, overlaps } from './geometry';

/** In ems. Closer lines overlap, as when cells are centred vertically beside a wrapped one. */
const MIN_LINE_DISTANCE = 0.9;
/** In ems. The largest line spacing within one cell. */
export const MAX_LINE_DISTANCE = 1.65;
/** In ems. Rows are at least this much further apart than the lines of one cell. */
const MIN_ROW_PADDING = 0.1;

/** The rules must cover half of the line's phrases, so that an underlined word does not count. */
export function hasRuleAbove({ rulesAbove, phrases }: Line): boolean {
  const ruled = phrases.filter((phrase) =>
    rulesAbove.some((rule) => covers(rule, middleOf(phrase))),
  );
  return ruled.length >= phrases.length / 2;
}

/**
 * Detects a wrapped cell by drawing order: its second line is drawn before the cell to its right.
 */
export function isInterleaved(upper: Line, lower: Line): boolean {
  if (lower.distanceAbove > MAX_LINE_DISTANCE) return false;
  return lower.phrases.some((phrase) =>
    upper.phrases.some((other) => other.order > phrase.order && other.left > phrase.right),
  );
}

export function overlapsLineAbove({ distanceAbove }: Line): boolean {
  return distanceAbove < MIN_LINE_DISTANCE;
}

/** Two amounts in one column mean two rows, however close they are. */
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

/** Splits rows at horizontal rules. Undefined unless every row has its own rule. */
function rowsByRules(lines: Line[]): Line[][] | undefined {
  const bands = grouped(lines, (_, line) => Number.isFinite(line.distanceAbove));
  const widest = Math.max(...lines.map(({ phrases }) => phrases.length));
  const containsSeveralRows = (band: Line[]): boolean =>
    band.some((line, index) => stacksAmounts(band.slice(0, index), line)) ||
    band.filter(
      ({ phrases }, index) =>
        phrases.length === widest && !(index && isInterleaved(band[index - 1], band[index])),
    ).length > 1;
  return bands.length > 2 && !bands.some(containsSeveralRows) ? bands : undefined;
}

function rowsBySpacing(lines: Line[]): Line[][] {
  const pairs = lines.slice(1).map((lower, index) => ({ upper: lines[index], lower }));
  const isDrawnByColumn =
    pairs.filter(({ upper, lower }) => isInterleaved(upper, lower)).length >=
    Math.max(pairs.length - 1, 2);
  const isWrapped = (upper: Line, lower: Line): boolean =>
    overlapsLineAbove(lower) || (!isDrawnByColumn && isInterleaved(upper, lower));
  // A line starts a row if it has text in the first column and in another.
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
