import { range } from 'es-toolkit';
import { Evidence } from './evidence';

/** Reads batches of these sizes, while the words beside the list change from `before` to `after`. */
function doubtAfter(before: string, batches: number[], after: string) {
  const evidence = new Evidence('Orders');
  const observe = (line: string) =>
    evidence.observe({ nearby: [[line]], anywhere: [], isBusy: false });
  observe(before);
  for (const size of batches) {
    const rows = range(evidence.rowCount, evidence.rowCount + size).map((place) => ({
      section: 'body' as const,
      top: place,
      height: 1,
      place,
      cells: [{ text: `单${place}` }],
    }));
    evidence.addRows(rows, () => false);
  }
  observe(after);
  evidence.reachEnd(true);
  return evidence.doubtAtEnd(0);
}

test.each([[[10, 10, 10]], [[14, 14, 2]]])('a total that changes is a doubt (%j)', (batches) => {
  expect(doubtAfter('28 orders', batches, '30 orders')).toBeDefined();
  expect(doubtAfter('共 28 条', batches, '共 30 条')).toBeDefined();
});

test('a count of the rows shown may grow with them', () => {
  expect(doubtAfter('10 orders', [10, 10, 10], '30 orders')).toBeUndefined();
});
