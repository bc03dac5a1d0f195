import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { writeList } from '../../config/origin-rules';
import { matchesWildcard } from '../../shared/protocol/wildcard';
import { destinationOf } from './origin-policy';
import { callsIn } from './request-body';
import { operationOf, suggestException } from './suggest-exception';
import { isCovered, isWrite } from './write-policy';

const JSON_TYPE = { 'content-type': 'application/json' };
const FORM = { 'content-type': 'application/x-www-form-urlencoded' };
const XML = { 'content-type': 'text/xml' };
const PARTS = { 'content-type': 'multipart/form-data; boundary=b' };
const parts = (...each: [disposition: string, value: string][]) =>
  `${each.map(([name, value]) => `--b\r\nContent-Disposition: form-data; ${name}\r\n\r\n${value}\r\n`).join('')}--b--\r\n`;

type Body = string | Buffer | null;
const post = (path: string, body: Body = '', headers: Record<string, string> = JSON_TYPE) => ({
  method: 'POST',
  url: new URL(`http://erp.test${path}`).href,
  headers,
  body: body === null ? undefined : Buffer.from(body),
});

async function passes(exceptions: string, request: ReturnType<typeof post>) {
  const list = writeList(`erp.test, ${exceptions}`);
  const { url } = request;
  return !isCovered([list], destinationOf(url)!, new URL(url), await callsIn(request));
}

describe('a name after the ?', () => {
  const RULES = '!erp.test/*/rpc?method=*.read, !erp.test/*/rpc?method=查询*';
  const READ = '{"method":"party.read"}';
  const packed = (encoding: string) => ({ ...JSON_TYPE, 'content-encoding': encoding });

  test.each<[string, string, Body, Record<string, string>?]>([
    ['the body', '', READ],
    ['the query', '?method=a.read', ''],
    ['both', '?method=a.read', READ],
    ['the query, beside another body', '?method=a.read', '{"params":{"method":"x"}}'],
    ['the query, beside XML', '?method=a.read', '<methods/>', XML],
    ['a form', '', 'method=%E6%9F%A5%E8%AF%A2%E5%AE%A2%E6%88%B7&q=a%26b', FORM],
    ['a form in parts', '', parts(['name="method"', '查询客户']), PARTS],
    ['JSON that is sent as a form', '', READ, FORM],
    ['JSON with escapes', '', '\ufeff{"\\u006dethod":"a.\\u0072ead"}'],
    ['each call of a batch', '', `[${READ},{"method":"查询"}]`],
    ['gzip', '', gzipSync(READ), packed('gzip')],
    ['deflate', '', deflateSync(READ), packed('Deflate')],
    ['brotli', '', brotliCompressSync(READ), packed('br')],
  ])('matches in %s', async (...[, query, body, headers]) => {
    expect(await passes(RULES, post(`/db/rpc${query}`, body, headers))).toBe(true);
  });

  test.each<[string, string, Body, Record<string, string>?]>([
    ['another value', '', '{"method":"party.delete"}'],
    ['a longer value', '', '{"method":"party.read_and_delete"}'],
    ['no such name', '', '{"Method":"party.read"}'],
    ['a deeper field', '', `{"params":${READ}}`],
    ['a body that differs', '?method=a.read', '{"method":"a.delete"}'],
    ['a query that differs', '?method=a.delete', READ],
    ['a name twice in the query', '?method=a.delete&method=a.read', ''],
    ['a name twice in a form', '', 'method=a.read&%6Dethod=a.delete', FORM],
    ['a name twice in JSON', '?method=a.read', '{"method":"a.delete","method":"a.read"}'],
    [
      'a name twice in parts',
      '',
      parts(['name="method"', 'a.read'], ['name="method"', 'x']),
      PARTS,
    ],
    ['a file of that name', '', parts(['name="method"; filename="a.read"', 'a.read']), PARTS],
    ['the name in capitals', '', '{"method":"a.read","METHOD":"a.delete"}'],
    ['the name as a list', '', 'method=a.read&method[]=a.delete', FORM],
    ['the name after a semicolon', '?x=1;method=a.delete', READ],
    ['a list as the value', '', '{"method":["a.read"]}'],
    ['an object that poses as a number', '', '{"method":{"isLosslessNumber":true}}'],
    ['two calls in one value', '', '{"method":"a.delete,a.read"}'],
    ['a value that ends early', '', '{"method":"a.delete\\u0000.read"}'],
    ['one write in a batch', '', `[${READ},{"method":"a.delete"}]`],
    ['one call without the name', '', `[${READ},{}]`],
    ['a batch in a batch', '?method=a.read', '[[{"method":"a.delete"}]]'],
    ['an empty batch', '', '[]'],
    ['JSON that is a form too', '', '{"method":"a.read","x":"&method=a.delete&"}', FORM],
    ['broken JSON', '?method=a.read', '{"x":'],
    ['lines of JSON', '', `${READ}\n{"method":"a.delete"}`],
    ['broken parts', '?method=a.read', '--b\r\nnothing', PARTS],
    ['XML with the name', '?method=a.read', '<Method>a.delete</Method>', XML],
    ['a body that is not shown', '?method=a.read', null],
    ['bytes', '?method=a.read', Buffer.from([0xff, 0xfe])],
    ['UTF-16', '?method=a.read', Buffer.from('method=a.delete', 'utf16le'), FORM],
    ['an unknown charset', '', READ, { 'content-type': 'application/json; charset=utf-7' }],
    ['an unknown packing', '', READ, packed('zstd')],
    ['packing that is not declared', '?method=a.read', gzipSync(READ)],
    ['too much, once unpacked', '', gzipSync(READ + ' '.repeat(21 * 2 ** 20)), packed('gzip')],
    ['too many levels', '?method=a.read', '['.repeat(100_000) + ']'.repeat(100_000)],
  ])('does not match with %s', async (...[, query, body, headers]) => {
    expect(await passes(RULES, post(`/db/rpc${query}`, body, headers))).toBe(false);
  });

  test('an exception without one asks nothing of the body', async () => {
    expect(await passes('!erp.test/search', post('/search', null))).toBe(true);
  });

  test.each([
    ['fields=a%2C%2A', '?fields=a,*', true],
    ['fields=a%2A', '?fields=ab', false],
    ['q=*', '?q=a,b', true],
    ['q=*', '?p=1', false],
    ['f[kind]=list', '?f[kind]=list&f[text]=tea', true],
    ['f[kind]=list', '?f[kind]=list&F[Kind][]=drop', false],
    ['a=1&b=2', '?a=1', false],
  ])('?%s lets %s pass: %j', async (rule, query, expected) => {
    expect(await passes(`!erp.test/x?${rule}`, post(`/x${query}`))).toBe(expected);
  });
});

describe('a * in a path', () => {
  test.each([
    ['/api/orders/search', true],
    ['/api/v2/客户/search/', true],
    ['/api/search', false],
    ['/api/orders/search/delete', false],
    ['/api/orders/research', false],
    ['/api/../admin/x/search', false],
    ['/api/..%2fadmin/search', false],
    ['/api/%2e%2e/admin/search', false],
    ['/api/delete;/search', false],
    ['/api/delete%3F/search', false],
    ['/api/delete%00/search', false],
    ['/api/order.delete,order/search', false],
    ['/api//search', false],
  ])('lets %s pass: %j', async (path, expected) => {
    expect(await passes('！erp.test/api/＊/search', post(path))).toBe(expected);
  });

  test.each([
    ['/shop/7/PAY/now', true],
    ['/shop/7/list', false],
  ])('of a listed site covers %s: %j', (path, expected) => {
    const url = `http://erp.test${path}`;
    const lists = [writeList('erp.test/shop/*/pay')];
    expect(isCovered(lists, destinationOf(url)!, new URL(url))).toBe(expected);
  });

  test.each([
    ['erp.test, !erp.test/*/*', 'unguarded'],
    ['erp.test, !erp.test/*/', 'unguarded'],
    ['erp.test/pay, !erp.test/p*', 'unguarded'],
    ['erp.test/*/pay, !erp.test/*/pay', 'unguarded'],
    ['erp.test, !erp.test/rpc?*=read', 'name in full'],
  ])('the list %j is refused', (given, cause) => expect(() => writeList(given)).toThrow(cause));

  test('matches as a regular expression would', () => {
    const textOf = (letters: string) =>
      fc.string({ unit: fc.constantFrom(...letters), maxLength: 7 });
    fc.assert(
      fc.property(textOf('a客*'), textOf('a客'), (pattern, text) => {
        const expected = new RegExp(`^${pattern.replaceAll('*', '.*')}$`).test(text);
        return matchesWildcard(pattern, text) === expected;
      }),
      { seed: 37, numRuns: 2_000 },
    );
  });

  test('does not backtrack', () => {
    expect(matchesWildcard(`${'*a'.repeat(50)}*b*`, 'a'.repeat(1_000_000))).toBe(false);
  });
});

describe('GraphQL', () => {
  const BOTH = 'query Orders { a } mutation Pay { b }';
  const PERSISTED = { extensions: { persistedQuery: { sha256Hash: 'ab12' } } };

  test.each<[string, object, boolean]>([
    ['', { query: BOTH, operationName: 'Orders' }, false],
    ['?operationName=Orders', { query: BOTH, operationName: 'Orders' }, false],
    ['', { query: BOTH, operationName: 'Pay' }, true],
    ['', { query: BOTH }, true],
    ['', { query: BOTH, operationName: 'Other' }, true],
    ['?operationname=Pay', { query: BOTH, operationName: 'Orders' }, true],
    ['', { query: 'query A { a } mutation A { b }', operationName: 'A' }, true],
    ['', { query: 'mutation { b } query A { a }', operationName: null }, true],
    ['?Query=mutation{b}', { query: '{ a }' }, true],
  ])('%s %j is a write: %j', (query, body, expected) => {
    expect(isWrite(post(`/graphql${query}`, JSON.stringify(body)))).toBe(expected);
  });

  test.each<[object, boolean]>([
    [{ ...PERSISTED, operationName: 'GetOrders' }, true],
    [{ ...PERSISTED, operationName: 'GetOrders', query: null }, true],
    [{ ...PERSISTED, operationName: 'Pay' }, false],
    [{ operationName: 'GetOrders', query: 'mutation Pay { b }' }, false],
    [{ operationName: 'GetOrders', query: 'mutation {' }, false],
  ])('an exception by name lets %j pass: %j', async (body, expected) => {
    const request = post('/graphql', JSON.stringify(body));
    expect(await passes('!erp.test/graphql?operationName=Get*', request)).toBe(expected);
  });
});

test.each<[string, Body, string | undefined, Record<string, string>?]>([
  ['/db/rpc', '{"id":4,"method":"party.search"}', '/db/rpc?method=party.search'],
  ['/rpc?method=a.read', '[{"method":"a.read"},{"method":"a.read"}]', '/rpc?method=a.read'],
  ['/graphql', '{"operationName":"Orders","extensions":{}}', '/graphql?operationName=Orders'],
  ['/index.php', 'action=查询&password=tea', '/index.php?action=%E6%9F%A5%E8%AF%A2', FORM],
  ['/api/search', '{"query":"tea"}', '/api/search'],
  ['/rpc', '[{"method":"a.read"},{"method":"a.delete"}]', undefined],
  ['/rpc?method=a.read', '{"method":"a.delete"}', undefined],
  ['/graphql', '{"query":"mutation { b }","operationName":null}', undefined],
  ['/rpc', '{"method":', undefined],
])('the exception suggested for %s with %s is %j', async (...[path, body, expected, headers]) => {
  const request = post(path, body, headers);
  const operation = operationOf(await callsIn(request));
  const exception = suggestException(request.url, [writeList('erp.test')], operation);
  expect(exception).toBe(expected && `!erp.test${expected}`);
  if (exception) expect(await passes(exception, request)).toBe(true);
});
