import { clockFormatOf, formatTime } from './clock';

test.each([
  ['HH:mm', '17:30', '00:05'],
  ['DD/MM/YYYY HH:mm:ss', '17:30:00', '00:05:00'],
  ['h:mm a', '5:30 PM', '12:05 AM'],
  ['09:15 AM', '05:30 PM', '12:05 AM'],
  ['9:15am', '5:30pm', '12:05am'],
  ['2030年10月6日 上午9:15', '下午5:30', '上午12:05'],
  ['45:30', '17:30', '00:05'],
])('a field that shows %s gets its times as %s and %s', (shown, afternoon, night) => {
  const format = clockFormatOf(['', shown]);
  expect(formatTime({ hour: 17, minute: 30 }, format)).toBe(afternoon);
  expect(formatTime({ hour: 0, minute: 5 }, format)).toBe(night);
});

test('seconds are not dropped for a field that shows none', () => {
  expect(formatTime({ hour: 8, minute: 0, second: 9 }, clockFormatOf(['HH:mm']))).toBe('08:00:09');
});
