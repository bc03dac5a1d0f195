import { formatOf, meaningOf, written } from './format';

const MARCH_4 = { year: 2031, month: 3, day: 4 };

test.each([
  ['DD.MM.YYYY', '04.03.2031'],
  ['m/d/yyyy', '03/04/2031'],
  ['e.g. 31/12/2026', '04/03/2031'],
  ['12-31-2026', '03-04-2031'],
  ['yyyy年mm月dd日', '2031年03月04日'],
  ['例如 2026/12/31', '2031/03/04'],
])('a field that shows %j gets %j, which reads back', (shown, expected) => {
  const format = formatOf([shown]);
  expect(written(MARCH_4, format, '')).toBe(expected);
  expect(meaningOf(expected, format)).toEqual(MARCH_4);
});

test('a date in doubt is neither written nor read', () => {
  const format = formatOf(['01/02/2030']);
  expect(written(MARCH_4, format, '')).toBeUndefined();
  expect(meaningOf('03/04/2031', format)).toBeUndefined();
});

test.each(['2031-03-04', '03/24/2031'])('%j means nothing in a day-first field', (words) => {
  expect(meaningOf(words, formatOf(['dd/mm/yyyy']))).toBeUndefined();
});
