/** Puts together the rows of a list that is drawn a screen at a time. */

import type { DrawnCell, DrawnRow, DrawnRows } from '../in-page/protocol/rows';

/** The cell at the end of a frozen column sorts after any other. */
const FAR_END = 1e9;
const SAME_PLACE_PX = 3;

export function wordsOfRow({ cells }: DrawnRow): string {
  return cells.map(({ text }) => text).join('\0');
}

/**
 * The rows of `drawn` that come after the last of `known`. Rows may look alike and may have shifted,
 * so it takes the place where the texts agree that is nearest to where that row was.
 */
export function rowsAfter(known: DrawnRow[], drawn: DrawnRow[]): DrawnRow[] {
  const last = known.at(-1);
  if (!last) return drawn;
  const { index: lastIndex } = last;
  if (lastIndex && drawn.every(({ index }) => index))
    return drawn.filter(({ index = 0 }) => index > lastIndex);
  const [knownWords, drawnWords] = [known.map(wordsOfRow), drawn.map(wordsOfRow)];
  const agreesAt = (at: number): boolean =>
    [0, 1, 2].every(
      (back) =>
        back > at || back >= known.length || drawnWords[at - back] === knownWords.at(-1 - back),
    );
  const shiftOf = (at: number): number => Math.abs(drawn[at].top - last.top);
  const [nearest] = [...drawn.keys()].filter(agreesAt).sort((a, b) => shiftOf(a) - shiftOf(b));
  const isElsewhere =
    nearest === undefined ||
    (shiftOf(nearest) > SAME_PLACE_PX && drawn[0].top > last.top + SAME_PLACE_PX);
  return isElsewhere
    ? drawn.filter(({ top }) => top > last.top + last.height / 2)
    : drawn.slice(nearest + 1);
}

/** One view for each step across a grid, all of the same rows. */
export function withAllColumns(views: DrawnRows[]): DrawnRow[] {
  const [{ rows, view }] = views;
  const isSameRow = (one: DrawnRow, other: DrawnRow): boolean =>
    one.section === other.section &&
    (one.index ? one.index === other.index : Math.abs(one.top - other.top) < SAME_PLACE_PX);
  return rows.map((row) => {
    const placed: { place: number; cell: DrawnCell }[] = [];
    for (const { rows: others, position } of views) {
      for (const cell of others.find((other) => isSameRow(row, other))?.cells ?? []) {
        const start = cell.start ?? 0;
        const frozen = placed.find(
          (each) =>
            each.cell.id === cell.id && each.cell.start === start && each.cell.text === cell.text,
        );
        if (frozen && !cell.column && start > view.width / 2) frozen.place = FAR_END + start;
        const place = cell.column ? cell.column * 2 * SAME_PLACE_PX : position.start + start;
        const isKnown = placed.some((each) => Math.abs(each.place - place) < SAME_PLACE_PX);
        if (!isKnown && (cell.column || !frozen)) placed.push({ place, cell });
      }
    }
    return { ...row, cells: placed.sort((a, b) => a.place - b.place).map(({ cell }) => cell) };
  });
}
