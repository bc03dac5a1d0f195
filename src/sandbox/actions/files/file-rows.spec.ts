import { csvSheet } from '../../reader/sheets/csv';
import { sheetOf } from '../../reader/sheets/sheet';
import { rowsOfSheet } from './file-rows';

const rowsIn = (csv: string, options = {}) => rowsOfSheet(csvSheet(csv), 'f.csv', options);
const tableIn = (csv: string, options = {}) => {
  const { headings, rows } = rowsIn(csv, options);
  return [headings, ...rows.map(({ cells }) => cells)];
};

test.each([
  ['commas', '品名,Qty,Price\n螺母,007,"1,50"\nBolt,,2'],
  ['semicolons', '品名;Qty;Price\n螺母;007;1,50\nBolt;;2\n'],
  ['tabs and Windows line ends', '品名\tQty\tPrice\r\n螺母\t007\t1,50\r\nBolt\t\t2\r\n'],
  ['a named separator', 'sep=|\n品名|Qty|Price\n螺母|007|1,50\nBolt||2'],
  ['a title', 'Orders, March\n\n品名;Qty;Price\n螺母;007;1,50\nBolt;;2'],
  ['a padded title', '订单,,\nFrom:,Ada,\n,,\n品名,Qty,Price\n螺母,007,"1,50"\nBolt,,2'],
  ['empty rows and columns', '\n,品名,Qty,Price,\n,,,,\n,螺母,007,"1,50",\n\n,Bolt,,2,\n'],
  ['a Markdown fence', '```csv\n品名,Qty,Price\n螺母,007,"1,50"\nBolt,,2\n```\n'],
  ['guarded zeros', '品名,Qty,Price\n螺母\t,="007","1,50"\n Bolt ,,2'],
])('a CSV with %s gives the same rows', (_, csv) => {
  expect(tableIn(csv)).toEqual([
    ['品名', 'Qty', 'Price'],
    ['螺母', '007', '1,50'],
    ['Bolt', '', '2'],
  ]);
});

test('a row has the line on which it starts', () => {
  const { rows } = rowsIn('Title\r\n\r\na,b,c\r\n"x\r\ny",1,2\r\n\r\nz,3,4');
  expect(rows).toEqual([
    { line: 4, cells: ['x\ny', '1', '2'] },
    { line: 7, cells: ['z', '3', '4'] },
  ]);
});

test('one column stays whole, and known headings tell it from a title', () => {
  expect(tableIn('Price\n1,50\n2,75')).toEqual([['Price'], ['1,50'], ['2,75']]);
  const isKnownHeading = (heading: string) => heading === '客户';
  expect(tableIn('名单\n客户\n张三', { isKnownHeading })).toEqual([['客户'], ['张三']]);
});

test('a first row of data is never taken for the headings because it is wider', () => {
  expect(() => rowsIn('Name,Price\nNut, large, steel,1,50\nBolt,2')).toThrow('Line 2 has');
});

test.each([
  ['a,b\n1,2\n3,4,5', 'Line 3 has "5" in column C, which has no heading'],
  ['a,b\n1,2\n"3,4\n5,6', 'Line 3 has a misplaced quote'],
  ['a,b,c\n1, "x, y"', 'Line 2 has a misplaced quote'],
  ['a,b\nx,2\n合计,2', 'Line 3 is a total'],
  ['a,a\n1,2', 'the heading "a" twice'],
  ['a,b\n', 'It needs a row of headings, and rows below it'],
  ['a\n' + '1\n'.repeat(200_000), 'over 200000 rows'],
])('a doubtful CSV is refused (%#)', (csv, message) => {
  expect(() => rowsIn(csv)).toThrow(message);
});

describe('a workbook', () => {
  const rows = [1, 2, 3].map((line) => ({ line, cells: [`a${line}`, `b${line}`] }));
  const range = { firstLine: 2, lastLine: 3, firstColumn: 1, lastColumn: 1 };

  test.each([
    [{ hiddenLines: [3] }, 'These rows are hidden: 3.'],
    [{ merged: [range] }, 'These cells are merged: B2:B3.'],
    [{ uncalculated: [{ ...range, lastLine: 2 }] }, 'no stored result: B2.'],
  ])('with %j is refused', (details, message) => {
    expect(() => rowsOfSheet(sheetOf(rows, details), 'f.xlsx')).toThrow(message);
  });

  test('gives no hidden column, and says so', () => {
    const { headings, notes } = rowsOfSheet(sheetOf(rows, { hiddenColumns: [0] }), 'f.xlsx');
    expect(headings).toEqual(['b1']);
    expect(notes).toHaveLength(1);
  });
});
