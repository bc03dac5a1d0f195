import { carrierOf, mayBeEncoded } from './match-values';

const typed = (value: string, name?: string) => ({ value, name, after: [] });

test.each([
  ['王芳', '王芳'],
  ['1,250.50', '1250.5'],
  ['12.5', '1250'],
  ['１２', '12'],
  ['138 0013 8000', '13800138000'],
  ['2031-03-04', '04.03.2031'],
  ['2031年3月4日', '2031-03-03T16:00:00.000Z'],
  ['2031-03-04', '1930348800000'],
  ['2031-03-04', '20310304'],
  ['2031-03-04 ~ 2031-03-09', '2031-03-04,2031-03-09'],
  ['Tea & milk\nnow', '<p>Tea &amp; milk</p><p>now</p>'],
  ['加急', '{"note":"加急"}'],
])('%j is carried by %j', (value, sent) => {
  expect(
    carrierOf(typed(value), [
      ['other', 'x'],
      ['field', sent],
    ])?.[0],
  ).toBe('field');
});

test.each([
  ['王芳', '王'],
  ['12', '3120'],
  ['-12', '12'],
  ['12.5', '125'],
  ['1250.75', '1250.7'],
  ['2031-03-04', '2031-03-09'],
  ['2031-03-04', '2031-04-04T00:00:00Z'],
  ['rush', ''],
])('%j is not carried by %j', (value, sent) => {
  expect(carrierOf(typed(value), [['field', sent]])).toBeUndefined();
});

test('a date may be sent in parts', () => {
  const body = Object.entries({ 'd.year': '2031', 'd.month': '3', 'd.day': '4' });
  expect(carrierOf(typed('2031-03-04'), body)).toEqual(['d.year', '2031']);
});

test("a short value is looked for under the form's own name", () => {
  expect(
    carrierOf(typed('1', 'qty'), [
      ['page', '1'],
      ['line.qty', '0'],
    ]),
  ).toBeUndefined();
});

test('Chinese text in a legacy encoding cannot be compared', () => {
  expect(mayBeEncoded(typed('王芳'), [['who', '\ufffd\ufffd']])).toBe(true);
  expect(mayBeEncoded(typed('ada'), [['who', '\ufffd\ufffd']])).toBe(false);
});
