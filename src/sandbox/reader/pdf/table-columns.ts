/** The columns of a table, from its borders and from where its texts line up. */
import { sortBy } from 'es-toolkit';
import { type Line, middleOf, overlaps, type Phrase, type Span } from './geometry';

/** In points. Keeps a cell from touching its neighbour. */
const INSET = 2.5;
/** In points. Edges that are closer are in line. */
const MAX_EDGE_SHIFT = 1;

/** A phrase that is alone between two borders takes up the whole cell. */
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

/** The fullest lines come first, so that a text across several columns does not join them. */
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

/** The indexes of the columns that have a text of their own in these lines. */
function usedBy(lines: Line[], columns: Span[]): Set<number> {
  const touched = lines.flatMap((line) =>
    line.phrases.map((phrase) => columnsAt(columns, spanOf(phrase, line))),
  );
  return new Set(touched.filter(({ length }) => length === 1).flat());
}

/**
 * A centred heading may not touch the values below it. So a heading with no values and its
 * neighbour with no heading are one column, if all such neighbours pair up.
 */
export function columnsOf(head: Line[], body: Line[]): Span[] {
  const columns = alignedColumns([...head, ...body]);
  const [withHeading, withValues] = [usedBy(head, columns), usedBy(body, columns)];
  // One letter for each column: h for only a heading, and v for only values.
  const kinds = columns.map((_, column) => {
    if (!withValues.has(column)) return 'h';
    return withHeading.has(column) ? '-' : 'v';
  });
  for (const run of [...kinds.join('').matchAll(/(?<![hv])(hv|vh)+(?![hv])/g)].reverse()) {
    for (let index = run.index + run[0].length - 2; index >= run.index; index -= 2) {
      const pair = { left: columns[index].left, right: columns[index + 1].right };
      const isParted = body.some(({ borders }) =>
        borders.some((x) => pair.left < x && x < pair.right),
      );
      if (!isParted) columns.splice(index, 2, pair);
    }
  }
  return columns;
}

function isFlush(a: Span, b: Span): boolean {
  return Math.min(Math.abs(a.left - b.left), Math.abs(a.right - b.right)) < MAX_EDGE_SHIFT;
}

/**
 * A first column often has no heading. So a heading to the right of its values is theirs only if
 * it is centred: it has the room for that, and another heading is out of line with its values too.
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
