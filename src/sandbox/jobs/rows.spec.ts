import { sumOf } from './card';
import { assignmentsIn, keyOf } from './rows';

const key = (value: string) => keyOf(new Map([['值', value]]));

test.each([
  ['250', '250.00'],
  ['1200', '１,２００'],
  ['2031-03-04', '2031/3/4'],
  ['2031-03-04', '2031年3月4日'],
  ['true', 'TRUE'],
  ['青松 贸易', '青松\u3000贸易\u200b'],
])('%s and %s are one row', (one, other) => expect(key(one)).toBe(key(other)));

test.each([
  ['007', '7'],
  ['2.000', '2,000'],
  ['250', '25'],
  ['-5', '5'],
  ['$5', '€5'],
  ['ab-1', 'AB-1'],
])('%s and %s are two rows', (one, other) => expect(key(one)).not.toBe(key(other)));

test('columns count in any order and letter case', () => {
  expect(keyOf(assignmentsIn(['A=1', 'b＝x=y']))).toBe(keyOf(assignmentsIn(['B=x=y', 'a=1'])));
});

test.each([
  [['0.1', '0.2'], '0.3'],
  [['¥1,200.50', '', '-0.75'], '¥1199.75'],
  [['-0.5', '0.25'], '-0.25'],
  [['$1', '€1'], undefined],
  [['13800138000', '13900139000'], undefined],
  [['1', 'two'], undefined],
])('the sum of %j is %s', (values, sum) => expect(sumOf(values)).toBe(sum));
