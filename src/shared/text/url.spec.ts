import { isUrl } from './url';

test.each(['https://bücher.example', 'https://订单.example/列表'])(
  '%s is an address, however often that is asked',
  (address) => {
    const answers = new Set(Array.from({ length: 50_000 }, () => isUrl(address)));
    expect(answers).toEqual(new Set([true]));
  },
);

test('a path is an address only beside a base', () => {
  expect([isUrl('/orders'), isUrl('/orders', 'https://shop.example')]).toEqual([false, true]);
});
