import { withPositions } from '../../actions/targets/rows/row';
import { sameRowIn } from './same-row';

const rowsOf = (table: string) =>
  withPositions(
    table.split(';').map((line, at) => ({ texts: line.split(','), top: 30 * at, isData: true })),
  );

/** The second cell of the first row is set to 99. */
test.each([
  ['sorted', '甲,10,新建;乙,20,新建', '乙,20,新建;甲,99,新建', 2],
  ['its total has changed', '甲,10,100;乙,20,200', '甲,99,990;乙,20,200', 1],
  ['refused among equal rows', ',,;,,', ',,;,,', 1],
  ['blank, and a row was added', ',,;,,', ',99,;,,;,,', 1],
  ['filtered away', '甲,10,新建;乙,20,新建', '乙,20,新建', undefined],
  ['a stranger has come into view', '甲,10,新建;乙,20,新建', '乙,20,新建;丙,30,新建', undefined],
  ['a stranger is in its place', '甲,10,新建;乙,20,新建', '丙,15,新建;乙,20,新建', undefined],
])('%s', (_, before, after, position) => {
  const rows = rowsOf(before);
  const edited = { rows, row: rows[0], column: 1 };
  expect(sameRowIn(rowsOf(after), edited, (text) => text === '99')?.position).toBe(position);
});
