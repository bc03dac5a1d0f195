import { overlapOf } from './overlap';

/** Rows of 30 px, the first of which is row `first` of the list. */
const rowsOf = (lines: string[], first = 0, shiftPx = 0) =>
  lines.map((line, place) => ({
    section: 'body' as const,
    place,
    top: (first + place) * 30 + shiftPx,
    height: 30,
    cells: line.split('|').map((text) => ({ text })),
  }));

test('rows that look alike are told apart by their place', () => {
  const fees = Array(4).fill('手续费');
  expect(overlapOf(rowsOf(fees), rowsOf(fees, 2), true)).toEqual({ at: 1, hasShifted: false });
  expect(overlapOf(rowsOf(fees), rowsOf(fees, 4), true)).toBeUndefined();
});

test('rows that have moved are found by their words', () => {
  const overlap = overlapOf(rowsOf(['甲', '乙', '丙']), rowsOf(['乙', '丙', '丁'], 1, 70), true);
  expect(overlap).toEqual({ at: 1, hasShifted: true });
});

test('an age, a price or a counter may tick', () => {
  const known = rowsOf(['甲|3秒前|1.50|7', '乙|2 minutes ago|9.10|8']);
  const drawn = rowsOf(['甲|4秒前|1.52|9', '乙|3 minutes ago|9.05|8', '丙|刚刚|2.00|1']);
  expect(overlapOf(known, drawn, false)?.at).toBe(1);
});

test('other numbers are other rows where nothing else tells them apart', () => {
  expect(overlapOf(rowsOf(['1|Fee', '2|Fee']), rowsOf(['9|Fee', '8|Fee']), false)).toBeUndefined();
});

test('screens need not overlap if their indexes follow on', () => {
  const numbered = (line: string, index: number) => [{ ...rowsOf([line], index)[0], index }];
  expect(overlapOf(numbered('甲', 1), numbered('乙', 2), true)?.at).toBe(-1);
  expect(overlapOf(numbered('甲', 1), numbered('丙', 3), true)).toBeUndefined();
});
