import fc from 'fast-check';
import { fold } from '../../../in-page/protocol/words';
import { partText } from '../../../snapshot/query';
import { columnsNamed } from './columns';
import { withPositions } from './row';
import { rowKeyAmong } from './row-key';
import { parseRowTarget } from './syntax';

const exact = (name) => ({ name, partial: false });

test.each([
  ['row=Green tea column=Unit price', { words: [exact('Green tea')], column: 'Unit price' }],
  [' row= 华东  column="数量" ', { words: [exact('华东')], column: '数量' }],
  ['row=“华东 贸易”', { words: [exact('华东 贸易')] }],
  ['row~=10 row=茶', { words: [{ name: '10', partial: true }, exact('茶')] }],
  ['row=＃２ name=删除', { position: 2, query: { name: '删除' } }],
  ['row=#last role=checkbox', { position: 'last', query: { role: 'checkbox' } }],
  ['row="#2"', { words: [exact('#2')] }],
  ['row="a name=b" >> .delete', { words: [exact('a name=b')], selector: '.delete' }],
  ["row=O'Brien", { words: [exact("O'Brien")] }],
])('%s is read', (typed, target) => expect(parseRowTarget(typed)).toMatchObject(target));

test.each([
  ['row=', 'has no text'],
  ['row= column=Qty', 'has no text'],
  ['row=#0', 'the first row is #1'],
  ['row="SO-1 column=Qty', 'not closed'],
  ['column=Qty', 'names no row'],
  ['row=a column=b column=c', 'two columns'],
])('%s is refused', (typed, cause) => expect(() => parseRowTarget(typed)).toThrow(cause));

test('any text that is written as a row reads back the same', () => {
  const pieces = fc.constantFrom('a', '茶', ' ', '"', "'", '\\', '#', '2', ' name=', ' >> ', '“');
  const texts = fc.array(pieces).map((parts) => fold(parts.join('')));
  const readsBack = (name) =>
    void expect(parseRowTarget(`${partText('row', name)} column=x`)?.words).toEqual([exact(name)]);
  fc.assert(fc.property(texts.filter(Boolean), readsBack), { seed: 1 });
});

test.each([
  ['数量', [0]],
  ['单价', [1]],
  ['qty', [2, 3]],
  ['Q2 / Qty', [3]],
  ['#2', [1]],
  ['#9', []],
])('column=%s', (name, columns) => {
  const headings = [['* 数量 ▲'], ['单价（元）'], ['Q1', 'Qty'], ['Q2', 'Qty']];
  expect(columnsNamed(headings, name)).toEqual(columns);
});

test('a row is named by its words, by two if need be, and never by its number', () => {
  const table = [
    ['1', '12.50', 'SO-1', '茶'],
    ['2', '3.00', 'SO-1', '糖'],
    ['3', '3.00', 'SO-2', '糖'],
    ['4', '3.00', 'SO-3', '盐'],
    ['5', '3.00', 'SO-3', '盐'],
  ];
  const rows = withPositions(table.map((texts, top) => ({ texts, top, isData: true })));
  expect(rows.map((row) => rowKeyAmong(rows, row))).toEqual([
    'row=茶',
    'row=SO-1 row=糖',
    'row=SO-2',
    undefined,
    undefined,
  ]);
});
