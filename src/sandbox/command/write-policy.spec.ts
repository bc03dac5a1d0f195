import fc from 'fast-check';
import { writeList } from '../../config/origin-rules';
import { destinationOf } from './origin-policy';
import { suggestException } from './suggest-exception';
import { isCovered, isWrite } from './write-policy';

const covers = (list: string, url: string) =>
  isCovered([writeList(list)], destinationOf(url)!, new URL(url));

test.each([
  ['/orders', true],
  ['/api/search', false],
  ['/api/search/客户?q=1', false],
  ['/api/search-and-delete', true],
  ['/api/search/../delete', true],
  ['/api/search/..%2fdelete', true],
  ['/api/search/..;/delete', true],
  ['/rpc?do=list', false],
  ['/rpc?do=list&do=pay', true],
])('the exceptions leave %s covered: %j', (path, isCoveredStill) => {
  expect(
    covers('erp.test, !erp.test/api/search, !erp.test/rpc?do=list', `https://erp.test${path}`),
  ).toBe(isCoveredStill);
});

test.each(['/pay', '/PAY/1', '//pay', '/%70ay', '/x/..;/pay', '/payments'])(
  'a listed path covers %s',
  (path) => {
    expect(covers('erp.test/pay', `http://erp.test:8080${path}`)).toBe(true);
    expect(covers('erp.test/pay', 'http://erp.test/orders')).toBe(false);
  },
);

test.each([
  'erp.test, !erp.test/api/search',
  '\ufeff- erp.test\r\n- ！ erp.test/api/search/*\r\n',
  'erp.test，!erp.test/api/search # 查询',
  '["erp.test", "!erp.test/api/search"]',
])('the list %j is read as typed', (given) => {
  expect(writeList(given)).toEqual({
    sites: [{ host: 'erp.test' }],
    exceptions: [{ host: 'erp.test', path: '/api/search' }],
  });
});

test('a pasted exception keeps its path, and exceptions alone are refused', () => {
  expect(writeList('https://erp.test/,!https://erp.test/api/search').exceptions).toEqual([
    { host: 'erp.test', port: 443, path: '/api/search' },
  ]);
  expect(() => writeList('!erp.test/a')).toThrow('only exceptions');
});

test.each([
  ['erp.test, !http://erp.test/#/login', 'with a #'],
  ['erp.test，！erp.test/app＃/登录', 'with a #'],
  ['erp.test, !erp.test', 'unguarded'],
  ['https://erp.test, !https://erp.test/', 'unguarded'],
  ['erp.test:8080, !erp.test:8080/*', 'unguarded'],
  ['erp.test, !erp.test/a/..', 'unguarded'],
  ['erp.test, !erp.test/?&', 'unguarded'],
  ['crm.test, erp.test/订单/pay, !erp.test/订单', 'unguarded'],
  ['a.erp.test, !*.erp.test', 'unguarded'],
])('the list %j is refused', (given, cause) => {
  expect(() => writeList(given)).toThrow(cause);
});

test.each([
  '*.erp.test, !docs.erp.test',
  'localhost, !localhost:3000',
  'erp.test/pay, !erp.test/pay/search',
  'http://erp.test/#/orders, !erp.test/?action=search',
])('the list %j leaves something guarded', (given) => {
  expect(writeList(given).exceptions).toHaveLength(1);
});

test.each([
  ['/?search', false],
  ['/', true],
  ['/?delete', true],
  ['/api/delete/7?search', true],
])('an exception for the front page with a query leaves %s covered: %j', (path, expected) => {
  expect(covers('erp.test, !erp.test/?search', `http://erp.test${path}`)).toBe(expected);
});

test.each([
  ['/api/search', '!erp.test/api/search'],
  ['/?action=search', '!erp.test/?action=search'],
  ['/index.php?action=find&_=1767225600000&password=tea', '!erp.test/index.php?action=find'],
  ['/?do=查询&sid=5f1c0de7a9b34e2c', '!erp.test/?do=%E6%9F%A5%E8%AF%A2'],
  ['/rpc?fields=a,*', '!erp.test/rpc?fields=a%2C%2A'],
  ['/', undefined],
  ['/?_=1767225600000', undefined],
  ['/oa/index.php', undefined],
  ['/app', undefined],
  ['/a,b', undefined],
  ['/a;jsessionid=1', undefined],
])('the exception suggested for %s is %j', (path, expected) => {
  const lists = [writeList('erp.test, erp.test/app')];
  expect(suggestException(`https://erp.test${path}`, lists)).toBe(expected);
});

test('a suggested exception lets its request pass, and leaves the site guarded', () => {
  const anyUrl = fc.tuple(fc.webPath(), fc.webQueryParameters());
  fc.assert(
    fc.property(anyUrl, ([path, query]) => {
      const url = new URL(`http://erp.test${path}?${query}`).href;
      const exception = suggestException(url, [writeList('erp.test')]);
      fc.pre(exception !== undefined);
      const list = `erp.test, ${exception}`;
      return !covers(list, url) && covers(list, 'http://erp.test/api/delete/7');
    }),
    { seed: 31, numRuns: 500 },
  );
});

const post = (body: string) => ({
  method: 'POST',
  url: 'http://erp.test/graphql',
  headers: { 'content-type': 'application/json' },
  body: Buffer.from(body),
});

test.each([
  ['{"query":"{ a(note: \\"mutation\\") }"}', false],
  ['[{"query":"query A { ...F } fragment F on Q { a }"},{"query":"{ b }"}]', false],
  ['[{"query":"{ a }"},{"query":"mutation { b }"}]', true],
  ['{"query":"query A { a } mutation B { b }","operationName":"A"}', false],
  ['{"query":"mutation { b }","query":"{ a }"}', true],
  ['{"query":"{ a }","delete":true}', true],
  ['{"extensions":{"persistedQuery":{}}}', true],
  ['{"query":"茶"}', true],
  ['[]', true],
])('the body %s is a write: %j', (body, expected) => {
  expect(isWrite(post(body))).toBe(expected);
});

test('any other JSON is a write', () => {
  fc.assert(
    fc.property(fc.json(), (json) => isWrite(post(json))),
    { seed: 23 },
  );
});

const TOKEN = '5f1c0de7a9b34e2c';
const LINK = { accept: 'text/html,*/*' };

test.each<[string, Record<string, string>, boolean]>([
  ['_method=DELETE', {}, true],
  ['id=7&%5Fmethod=put', {}, true],
  ['_HttpMethod=PATCH', {}, true],
  ['_method=get', {}, false],
  ['method=list&shipping_method=post', {}, false],
  ['', { 'x-method-override': 'DELETE' }, true],
  ['', { 'x-http-method-override': 'get', 'x-http-method': 'MERGE' }, true],
  ['', { 'x-http-method-override': 'get' }, false],
  [`操作=删除&token=${TOKEN}`, LINK, true],
  [`do=revert&sectok=${TOKEN}`, {}, true],
  ['csrf_token=abc', {}, true],
  ['_wpnonce=0a1b2c3d4e', { 'upgrade-insecure-requests': '1' }, true],
  ['csrf_token=', LINK, false],
  ['token=USDT', LINK, false],
  [`q=csrf&pageToken=${TOKEN}&access_token=${TOKEN}`, LINK, false],
  [`response_type=code&nonce=${TOKEN}`, LINK, false],
  [`token=${TOKEN}`, { accept: 'application/json' }, false],
  ['', { 'x-csrf-token': TOKEN }, false],
])('a GET of ?%s with %j is a write: %j', (query, headers, expected) => {
  expect(isWrite({ method: 'GET', url: `http://erp.test/?${query}`, headers })).toBe(expected);
});

test('a preflight is no write, whatever it asks about', () => {
  const headers = { 'access-control-request-method': 'GET' };
  const url = 'http://erp.test/?_method=DELETE';
  expect(isWrite({ method: 'OPTIONS', url, headers })).toBe(false);
});
