import { phrases } from '../../config/values';
import { listedWordIn } from './control-words';

test.each([
  ['PAY NOW', 'pay'],
  ['Confirm payment', 'pay'],
  ['Pa\u00ady', 'pay'],
  ['btnDeleteRow', 'delete'],
  ['Place\u00a0 order', 'place order'],
  ['立即支付', '支付'],
  ['点击Pay', 'pay'],
  ['支 付', '支付'],
  ['D E L E T E', 'delete'],
  ['Confirm deletion', 'delete'],
  ['Payroll', undefined],
  ['PayPal', undefined],
  ['Deleted items', undefined],
  ["Don't delete", undefined],
  ['暂不支付', undefined],
  ['Display', undefined],
  ['Undelete', undefined],
])('%j has the listed word %j', (name, word) => {
  expect(listedWordIn(name, ['pay', 'delete', 'place order', '支付'])).toBe(word);
});

test.each(
  [
    'pay, Place Order',
    '\ufeff- Pay\r\n- place  order\r\n',
    '“pay”；“place order”。',
    '1. pay # money\n2. place order',
    '["pay", "place order"]',
    ['pay', ' place order '],
  ].map((given) => [given]),
)('the list %j is read as typed', (given) => {
  expect(phrases(given)).toEqual(['pay', 'place order']);
});

test('words with only spaces between them are ambiguous, unless they are quoted', () => {
  expect(() => phrases('pay delete')).toThrow('put commas between words');
  expect(phrases('"place order"')).toEqual(['place order']);
});
