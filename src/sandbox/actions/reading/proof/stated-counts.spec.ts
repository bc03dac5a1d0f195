import { statedCountsIn } from './stated-counts';

const countsIn = (...boxes: string[]) =>
  statedCountsIn({ nearby: boxes.map((line) => [line]) }, 'Orders');

test.each([
  ['共 1,370 条', 1370],
  ['共137条记录', 137],
  ['第 1-10 条/总共 137 条', 137],
  ['Showing 1 to 10 of 137 entries', 137],
  ['Rows per page: 10 1–10 of 137', 137],
  ['Total 137 items', 137],
  ['Page 1 of 5, 25 invoices', 25],
  ['6 rows in all', 6],
  ['137 items', 137],
  ['25 orders', 25],
])('%s states a total', (line, total) => {
  expect(countsIn(line).total).toBe(total);
});

test.each([
  '10 items per page',
  '3 items selected',
  'Showing 20 rows',
  'About 1,200 results',
  '1–10 of 500+',
  'Last 30 days',
  '已选 3 条',
  '10 条/页',
  '共 5 页',
  'Total 1,200.50',
])('%s states none', (line) => {
  expect(countsIn(line).total).toBeUndefined();
});

test.each([
  '显示第 41 到第 60 条记录，总共 137 条记录',
  '第 41 至 60 项，共 137 项',
  '41–60 of 137',
])('%s names the first row', (line) => {
  expect(countsIn(line).firstRow).toBe(41);
});

test('the nearest total counts', () => {
  expect(countsIn('共 25 条', '消息 共 3 条').total).toBe(25);
});

test.each(['Page 2 of 5', '第 2 / 5 页', '第2页，共5页', '共5页 当前第2页'])(
  '%s names the page',
  (line) => {
    expect(countsIn(line)).toMatchObject({ page: 2, pages: 5 });
  },
);
