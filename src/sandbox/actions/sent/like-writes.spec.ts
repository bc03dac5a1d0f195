import { differencesAmong, shapeOf } from './like-writes';

const write = (path: string, body: string, method = 'POST') => ({
  method,
  url: new URL(path, 'http://erp.test').href,
  fields: [...new URLSearchParams(body)],
});

test.each([
  [write('/orders/8/pay', '金额=9&note=x'), true],
  [write('/orders/SO-8/pay', '金额=5&note='), true],
  [write('/orders/7/delete', '金额=5&note='), false],
  [write('/orders/7/pay', '金额=5&note=', 'PUT'), false],
  [write('/orders/7/pay', '金额=5&note=&force=1'), false],
  [write('//other.test/orders/7/pay', '金额=5&note='), false],
])('%j is like a payment: %j', (other, expected) => {
  expect(shapeOf(other) === shapeOf(write('/orders/7/pay', '金额=5&note='))).toBe(expected);
});

test('a Chinese word in a path is no id', () => {
  expect(shapeOf(write('/保存', ''))).not.toBe(shapeOf(write('/删除', '')));
});

test('the differences are found by place, so a name may be there twice', () => {
  const writes = [write('/v2/orders/7', 'a=1&a=2&b=3'), write('/v2/orders/8', 'a=1&a=9&b=3')];
  expect(differencesAmong(writes)).toEqual({
    path: '/v2/orders/*',
    pathsDiffer: true,
    fields: [1],
  });
});
