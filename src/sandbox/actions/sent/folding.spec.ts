import { fold, withNumbersJoined } from './folding';

const RANDOM = 'q8Zk1vT0p9LmW3xYb7Rr2uHn';
const listed = (body: string, isForm: boolean) =>
  fold([...new URLSearchParams(body)], isForm).listed.map(([name]) => name);

test('only what has both the name and the looks of a token is folded', () => {
  const body = `csrf=${RANDOM}&__VIEWSTATE=${RANDOM}&iban=${RANDOM}&card_token=${RANDOM}&token=${RANDOM}&nonce=付款给青松物流有限公司`;
  expect(listed(body, true)).toEqual(['iban', 'card_token', 'nonce']);
  expect(listed(body, false)).toEqual(['iban', 'card_token', 'token', 'nonce']);
});

test("a script's few blanks are listed, since they clear something", () => {
  expect(listed('id=7&owner=null&members=[]', false)).toEqual(['id', 'owner', 'members']);
  expect(listed('id=7&a=&b=null&c=[]&d={}&e=0&f=false', false)).toEqual(['id', 'e', 'f']);
  expect(listed('id=7&a=&b=null', true)).toEqual(['id', 'b']);
});

test('a list of numbers takes one line, unless some of it is not listed', () => {
  const fields = [...new URLSearchParams('a[0]=4&a[1]=7&a[3]=9&b[4]=1&c[0]=甲, 乙&c[1]=丙')];
  expect(withNumbersJoined(fields)).toEqual([['a[0]…[1]', '4, 7'], ...fields.slice(2)]);
});
