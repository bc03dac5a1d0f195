/** Detects multi-column prose, which is read column by column instead of line by line. */
import { sortBy, uniq } from 'es-toolkit';
import { displayWidth, isAmount, WIDE } from './characters';
import { covers, type Line, type Phrase, type Rule } from './geometry';
import { linesOf } from './lines';

const MIN_PROSE_LINES = 2;
/** In Latin letter widths. */
const MIN_PROSE_WIDTH = 16;

function isProse({ text, isValue }: Phrase): boolean {
  const hasWords = WIDE.test(text) || text.split(' ').length > 2;
  return !isValue && hasWords && displayWidth(text) >= MIN_PROSE_WIDTH && !/[:：]$/.test(text);
}

function fractionOf(phrases: Phrase[], test: (phrase: Phrase) => boolean): number {
  return phrases.filter(test).length / phrases.length;
}

/** Whether a column looks like wrapped prose: most lines are full, and many are mid-sentence. */
function isWrapped(side: Phrase[]): boolean {
  const widest = Math.max(...side.map(({ left, right }) => right - left));
  const isFull = (phrase: Phrase): boolean =>
    isProse(phrase) && phrase.right - phrase.left > widest * 0.8;
  const isMidSentence = ({ text }: Phrase): boolean => /^\p{Ll}|[，。].|[.,] /u.test(text);
  return (
    side.length > 3 && fractionOf(side, isFull) >= 0.7 && fractionOf(side, isMidSentence) >= 0.4
  );
}

/** Prose is usually drawn column by column, and a table row by row. */
function isDrawnByColumn(left: Phrase[], right: Phrase[]): boolean {
  const onLeft = new Set(left);
  const sides = sortBy([...left, ...right], ['order']).map((phrase) => onLeft.has(phrase));
  const switches = sides.filter((side, index) => index && side !== sides[index - 1]).length;
  return switches <= 1 + sides.length / 15;
}

function areColumns(left: Phrase[], right: Phrase[]): boolean {
  const sides = [left, right];
  const mayBeProse = (side: Phrase[]): boolean =>
    side.filter(isProse).length >= MIN_PROSE_LINES &&
    fractionOf(side, isProse) > 0.4 &&
    fractionOf(side, ({ text }) => isAmount(text)) < 0.3;
  return sides.every(mayBeProse) && (isDrawnByColumn(left, right) || sides.every(isWrapped));
}

/** Runs of lines that do not cross `x`. A rule, or a table row after a gap, starts a new run. */
function runsBeside(lines: Line[], x: number): Line[][] {
  const runs: Line[][] = [[]];
  for (const line of lines) {
    const isCrossed = line.phrases.some((phrase) => covers(phrase, x));
    const isTabular = line.phrases.length > 1 && !line.phrases.some(isProse);
    const standsApart = isTabular && line.distanceAbove > 2 && line.phrases.length > 2;
    if (isCrossed || standsApart || line.rulesAbove.some((rule) => covers(rule, x))) runs.push([]);
    if (!isCrossed) runs[runs.length - 1].push(line);
  }
  return runs;
}

/** Splits a page into parts, in reading order. Each part is read from top to bottom. */
export function partsOf(phrases: Phrase[], rules: Rule[]): Line[][] {
  const lines = linesOf(phrases, rules);
  const gutters = uniq(
    phrases.filter(isProse).map(({ left, size }) => Math.round(left - size / 2)),
  );
  for (const x of gutters.sort((a, b) => a - b)) {
    for (const run of runsBeside(lines, x)) {
      const inRun = run.flatMap((line) => line.phrases);
      const left = inRun.filter((phrase) => phrase.right < x);
      const right = inRun.filter((phrase) => phrase.left > x);
      if (!areColumns(left, right)) continue;
      const above = lines.slice(0, lines.indexOf(run[0])).flatMap((line) => line.phrases);
      const below = lines.slice(lines.indexOf(run[0]) + run.length).flatMap((line) => line.phrases);
      return [above, left, right, below].flatMap((part) => partsOf(part, rules));
    }
  }
  return lines.length ? [lines] : [];
}
