import { isPasswordName } from '../../in-page/protocol/password-names';
import { hideNamedPasswords } from './shown-request';

test('a name says password by its words, not by its letters', () => {
  const passwords =
    'password pass pwd passwd userPassWord user[pass] user.pass newPass loginPwd password_confirmation password2 plainPassword[first] wsse:Password ctl00$txtPassword 支付密码 口令';
  const others =
    'boardingPass boarding_pass boardingPassCode bypass compass passenger passport passwordExpiresDays pwdPolicy 密码有效期';
  expect(passwords.split(' ').filter((name) => !isPasswordName(name))).toEqual([]);
  expect(others.split(' ').filter(isPasswordName)).toEqual([]);
});

test.each([
  '<a><user>ada</user><password>%</password></a>',
  '<wsse:Password Type="text">%</wsse:Password>',
  '<密码>%</密码>',
  `<login user="ada" pwd="%" note='x'/>`,
  `<login pwd='%'/>`,
  '{"user":"ada","password": "%","n":1}',
  JSON.stringify({ data: JSON.stringify({ inner: JSON.stringify({ 密码: '%' }) }) }),
  JSON.stringify({ xml: '<login pwd="%"/>' }),
  'https://erp.test/in?user=ada&password=%&next=1',
  'https://erp.test/#/in?pwd=%',
  'https://erp.test/in?next=/a?pwd=%',
  'ftp://ada:%@files.test/',
])('the password in %s is hidden, and the rest stays', (template) => {
  expect(hideNamedPasswords(template.replace('%', '芝麻-9'))).toBe(
    template.replace('%', '********'),
  );
});

test('a password is hidden in CDATA, in an encoded parameter, and where the text is cut', () => {
  const encoded = (word: string) => `/in?data=${encodeURIComponent(`{"pwd":"${word}"}`)}`;
  expect(hideNamedPasswords(encoded('a&b'))).toBe(encoded('********'));
  expect(hideNamedPasswords('<pwd><![CDATA[a<b]]></pwd>')).toBe('<pwd>********</pwd>');
  expect(hideNamedPasswords('{"pwd":"sesa…')).toBe('{"pwd":"********"');
});

test.each([
  '{"boardingPass":"LH-440","resetPassword":true,"path":"a\\/b\\u4e2d"}',
  '<boardingPass>LH-440</boardingPass><password/>next',
  '/in?boardingPass=LH%2d440&password=&q=100%',
])('%s stays as it is', (text) => expect(hideNamedPasswords(text)).toBe(text));
