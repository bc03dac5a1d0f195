import { maskFor, withTags } from './mask';
import { passwordFinder, secretsForPassword } from './typed-passwords';

test.each([
  ['admin123', 'admin, admin1 and admin12'],
  ['Password123', 'Password'],
  ['北京分公司财务部88', '北京分公司财务部'],
])('%s leaves "%s" alone', (password, ordinary) => {
  const mask = maskFor(secretsForPassword(password));
  expect(mask(`${ordinary}: ${password}`)).toBe(`${ordinary}: <secret>password</secret>`);
});

test('a typed password is found in any encoding, and not within another word or number', () => {
  const find = passwordFinder(['1234', "密码'<x9y8z7", 'ab']);
  const hide = (text: string) => withTags(text, find(text), () => '*');
  expect(hide('<p>&#23494;&#x7801;&apos;&lt;x9y8z7</p>')).toBe('<p>*</p>');
  expect(hide('a=1234&b=c%3D1234&d=51234&e=1234.50')).toBe('a=*&b=c%3D*&d=51234&e=1234.50');
  expect(['ab', 'ab initio'].map(hide)).toEqual(['*', 'ab initio']);
});
