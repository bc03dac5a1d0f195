import { formatOf, formatOfLanguage, parseMoment, withCentury, formatMoment } from './format';

const MARCH_4 = { year: 2031, month: 3, day: 4 };

test.each([
  ['DD.MM.YYYY', '04.03.2031'],
  ['m/d/yyyy', '03/04/2031'],
  ['e.g. 31/12/2026', '04/03/2031'],
  ['12-31-2026', '03-04-2031'],
  ['TT.MM.JJJJ', '04.03.2031'],
  ['jj/mm/aaaa', '04/03/2031'],
  ['ДД.ММ.ГГГГ', '04.03.2031'],
  ['mm/dd/yy', '03/04/2031'],
  ['DD-MMM-YYYY', '04-Mar-2031'],
  ['Dec 31, 2026', 'Mar 04, 2031'],
  ['格式YYYY/MM/DD', '2031/03/04'],
  ['yyyy年mm月dd日', '2031年03月04日'],
  ['例如 2026/12/31', '2031/03/04'],
])('a field that shows %j gets %j, which reads back', (shown, expected) => {
  const format = formatOf([shown]);
  expect(formatMoment(MARCH_4, format, '')).toBe(expected);
  expect(parseMoment(expected, format)).toEqual(MARCH_4);
});

test('a date in doubt is neither written nor read', () => {
  const format = formatOf(['01/02/2030']);
  expect(formatMoment(MARCH_4, format, '')).toBeUndefined();
  expect(parseMoment('03/04/2031', format)).toBeUndefined();
});

test.each(['2031-03-04', '03/24/2031'])('%j means nothing in a day-first field', (words) => {
  expect(parseMoment(words, formatOf(['dd/mm/yyyy']))).toBeUndefined();
});

test.each(['I am a', 'a.m. to p.m.', 'Room 12 bay 2026', '请选择日期'])(
  '%j shows no format',
  (words) => {
    expect(formatOf([words])).toBeUndefined();
  },
);

test.each([
  ['en-US', '03/04/2031'],
  ['en-GB', '04/03/2031'],
  ['de', '04.03.2031'],
  ['zh-Hans-CN', '2031-03-04'],
  ['en', undefined],
  ['', undefined],
  ['{{ lang }}', undefined],
])('a page in %j gets %j', (language, expected) => {
  expect(formatMoment(MARCH_4, formatOfLanguage(language), '')).toBe(expected);
});

test('a language settles the order only of dates that are written its way', () => {
  const shown = formatOf(['01.02.2030']);
  expect(formatOfLanguage('de', shown)?.order).toBe('day first');
  expect(formatOfLanguage('en-US', shown)).toBeUndefined();
  expect(formatOfLanguage('zh', shown)).toBeUndefined();
});

test('a short year is read in the century that was asked for', () => {
  expect(withCentury('04/03/31', MARCH_4)).toBe('04/03/2031');
  expect(withCentury('04/03/1931', MARCH_4)).toBe('04/03/1931');
});
