/** Finds a table's columns from its borders and the alignment of its text. */
import { sortBy } from 'es-toolkit';
import { type Line, middleOf, overlaps, type Phrase, type Span } from './geometry';

/** In points. Keeps a cell's span from touching its neighbour's. */
const INSET = 2.5;
/** In points. Edges closer than this count as aligned. */
const MAX_EDGE_SHIFT = 1;

/** A phrase's horizontal extent: the whole cell if it is alone between two borders. */
export function spanOf(phrase: Phrase, { phrases, borders }: Line): Span {
  const middle = middleOf(phrase);
  const left = borders.filter((x) => x < middle).at(-1) ?? -Infinity;
  const right = borders.find((x) => x >= middle) ?? Infinity;
  const isAlone = !phrases.some(
    (other) => other !== phrase && left < middleOf(other) && middleOf(other) <= right,
  );
  if (!isAlone) return phrase;
  return {
    left: Number.isFinite(left) ? left + INSET : phrase.left,
    right: Number.isFinite(right) ? right - INSET : phrase.right,
  };
}

/** The indexes of the columns that a span touches. */
export function columnsAt(columns: Span[], span: Span): number[] {
  return columns.flatMap((column, index) => (overlaps(column, span) ? [index] : []));
}

/** Starts with the fullest lines, so that text spanning several columns does not merge them. */
function alignedColumns(lines: Line[]): Span[] {
  const columns: Span[] = [];
  for (const line of sortBy(lines, [({ phrases }) => -phrases.length])) {
    for (const phrase of line.phrases) {
      const { left, right } = spanOf(phrase, line);
      const touched = columns.filter((column) => overlaps(column, { left, right }));
      if (!touched.length) columns.push({ left, right });
      if (touched.length !== 1) continue;
      touched[0].left = Math.min(touched[0].left, left);
      touched[0].right = Math.max(touched[0].right, right);
    }
  }
  return sortBy(columns, ['left']);
}

/** The indexes of the columns that contain a phrase which touches no other column. */
function usedBy(lines: Line[], columns: Span[]): Set<number> {
  const touched = lines.flatMap((line) =>
    line.phrases.map((phrase) => columnsAt(columns, spanOf(phrase, line))),
  );
  return new Set(touched.filter(({ length }) => length === 1).flat());
}

/**
 * A centred heading may not overlap the values below it. So a heading-only column is merged with a
 * neighbouring values-only column, if every column in such a run can be paired.
 */
export function columnsOf(head: Line[], body: Line[]): Span[] {
  const columns = alignedColumns([...head, ...body]);
  const [withHeading, withValues] = [usedBy(head, columns), usedBy(body, columns)];
  // One letter per column: h for heading only, v for values only, and - for both.
  const kinds = columns.map((_, column) => {
    if (!withValues.has(column)) return 'h';
    return withHeading.has(column) ? '-' : 'v';
  });
  for (const run of [...kinds.join('').matchAll(/(?<![hv])(hv|vh)+(?![hv])/g)].reverse()) {
    for (let index = run.index + run[0].length - 2; index >= run.index; index -= 2) {
      const pair = { left: columns[index].left, right: columns[index + 1].right };
      const hasBorderBetween = body.some(({ borders }) =>
        borders.some((x) => pair.left < x && x < pair.right),
      );
      if (!hasBorderBetween) columns.splice(index, 2, pair);
    }
  }
  return columns;
}

function isFlush(a: Span, b: Span): boolean {
  return Math.min(Math.abs(a.left - b.left), Math.abs(a.right - b.right)) < MAX_EDGE_SHIFT;
}

/**
 * Returns the first heading if it may not belong to the first column, which often has none. A
 * heading to the right of that column's values is accepted only if it looks centred: there is room
 * for that, and another heading is not aligned with its values either.
 */
export function strayFirstHeading(head: Line[], body: Line[], columns: Span[]): Phrase | undefined {
  const textsIn = (lines: Line[], column: Span): Phrase[] =>
    lines.flatMap(({ phrases }) => phrases.filter((phrase) => overlaps(phrase, column)));
  const [first, ...others] = columns;
  const [heading] = textsIn(head, first);
  if (!heading || !others.length) return undefined;
  const isBetweenBorders = head.some(({ borders }) => borders.length > 2);
  const values = textsIn(body, first).filter((each) => !overlaps(each, others[0]));
  const left = Math.min(...textsIn(head, first).map((each) => each.left));
  if (isBetweenBorders || !values.length || values.some(({ right }) => right > left))
    return undefined;
  const hasRoom = 2 * middleOf(heading) - first.left <= others[0].left + MAX_EDGE_SHIFT;
  const isAnotherCentred = others.some((column) => {
    const [headings, below] = [textsIn(head, column), textsIn(body, column)];
    return below.length > 0 && !headings.some((one) => below.some((each) => isFlush(one, each)));
  });
  return hasRoom && isAnotherCentred ? undefined : heading;
}
