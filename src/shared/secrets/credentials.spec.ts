import { maskOf } from './credentials';

const maskFor = (endpoint: string, headers = {}) =>
  maskOf({ secrets: [], remoteBrowser: { endpoint, headers } } as any);

test.each([
  ['wss://tok3n@pool.test/', 'tok3n'],
  ['wss://abcdef0123456789:x@pool.test/', 'abcdef0123456789'],
  ['wss://ada:p%40ss@pool.test/', 'p%40ss'],
  ['wss://ada:ab@pool.test/', ':ab@'],
  ['wss://pool.test/?apiKey=short', 'short'],
  ['wss://pool.test/?token=ab', '=ab'],
  ['wss://pool.test/?t=abcdef0123456789', 'abcdef0123456789'],
  ['wss://pool.test/devtools/browser/0b1c2d3e-aaaa-bbbb-cccc-0123456789ab', '0b1c2d3e'],
])('the credential in %s is masked', (endpoint, credential) => {
  const masked = maskFor(endpoint)(`Cannot connect to ${endpoint}`);
  expect(masked).toContain('<secret>remoteBrowser</secret>');
  expect(masked).not.toContain(credential);
});

test('other parts of an endpoint, and other headers, are no secret', () => {
  const endpoint =
    'wss://admin:secret-1@pool.test/playwright?browser=chromium&timeout=30000000&launch={"headless":true}';
  const mask = maskFor(endpoint, { 'X-Browser': 'firefox', Authorization: 'Bearer abcd' });
  const ordinary = 'admin uses chromium and firefox with playwright, 30000000 {"headless":true}';
  expect(mask(`${ordinary} abcd`)).toBe(`${ordinary} <secret>remoteBrowser</secret>`);
});
