import fc from 'fast-check';
import { parseRowTarget } from '../actions/targets/rows/syntax';
import { fold } from '../in-page/protocol/words';
import { type RecordedArgument, withParameters } from './parameters';
import { filled, templateText } from './template';

const value = (text: string, target?: string): RecordedArgument => ({
  text,
  role: 'value',
  target,
});
const templates = (all: RecordedArgument[], example: object) => [
  ...withParameters(all, new Map(Object.entries(example))).values(),
];
const texts = (all: RecordedArgument[], example: object) =>
  templates(all, example).map(templateText);

test.each([
  ['value', '给青松贸易的订单', '青松贸易', '给{x}的订单', 'A&B', '给A&B的订单'],
  ['value', 'invoice-12.pdf', '12', 'invoice-{x}.pdf', '7', 'invoice-7.pdf'],
  [
    'url',
    'http://h:250/o/250?250=a+250',
    '250',
    'http://h:250/o/{x}?250=a%20{x}',
    '甲/?',
    'http://h:250/o/%E7%94%B2%2F%3F?250=a%20%E7%94%B2%2F%3F',
  ],
  ['url', 'http://h/a?b', 'http://h/a?b', '{x}', 'http://h/c?d', 'http://h/c?d'],
  ['target', 'row=Bob name=删除', 'Bob', 'row="{x}" name="删除"', '#2', 'row="#2" name="删除"'],
  ['target', 'gone:name=Bob', 'Bob', 'gone:name="{x}"', 'a"b', 'gone:name="a\\"b"'],
  ['script', `() => go('Bob')`, 'Bob', `() => go('{x}')`, `');\n`, `() => go('\\');\\n')`],
])('a %s: %s', (role: any, text, example, template, next, expected) => {
  const [argument] = templates([{ text, role }], { x: example });
  expect(templateText(argument)).toBe(template);
  expect(filled(argument, new Map([['x', next]]))).toBe(expected);
});

test('a value that would change a selector or a path is refused', () => {
  const all: RecordedArgument[] = [
    { text: '#order-1090', role: 'target' },
    { text: 'http://h/o/1090/edit', role: 'url' },
  ];
  const [selector, url] = templates(all, { id: '1090' });
  expect(() => filled(selector, new Map([['id', '1, button']]))).toThrow('change the meaning');
  expect(() => filled(url, new Map([['id', '..']]))).toThrow('change the meaning');
  expect(() => filled(url, new Map([['id', '']]))).toThrow('is empty');
});

test('a number is not found inside another, nor a short value inside a long one', () => {
  const all = ['250', '2500', '1,250', '250.5', 'Tea', 'Green Tea'].map((text) => value(text));
  expect(texts(all, { n: '250', kind: 'Tea', name: 'Green Tea' })).toEqual([
    '{n}',
    '2500',
    '1,250',
    '250.5',
    '{kind}',
    '{name}',
  ]);
});

test('a short or shared value goes by its label, or is refused', () => {
  const all = [value('1', 'name=数量'), value('1', 'name=单价')];
  expect(texts(all, { 数量: '1' })).toEqual(['{数量}', '1']);
  expect(texts(all, { 单价: '1', 数量: '1' })).toEqual(['{数量}', '{单价}']);
  expect(() => texts(all, { 件数: '1' })).toThrow('unclear where');
});

test('any value stays one row of a target', () => {
  const [target] = templates([{ text: 'row=Bob column=Qty', role: 'target' }], { who: 'Bob' });
  const tricky = fc.constantFrom('"', "'", '\\', ' name=', ' >> ', '#1', '“', '王', ' row=', 'a');
  fc.assert(
    fc.property(fc.array(tricky, { minLength: 1 }), (parts) => {
      const who = parts.join('').trim();
      const parsed = parseRowTarget(filled(target, new Map([['who', who]])));
      expect(parsed).toMatchObject({ words: [{ name: fold(who) }], column: 'Qty' });
    }),
    { seed: 1 },
  );
});
