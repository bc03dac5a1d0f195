import { resolveUrl } from './urls';

const PAGE = 'http://page.test/a/b?q';

test.each<[string, string | undefined, string]>([
  ['/orders', undefined, 'http://page.test/orders'],
  ['/orders', 'http://base.test/app', 'http://base.test/orders'],
  ['orders/7', 'http://base.test/app', 'http://base.test/app/orders/7'],
  ['orders', undefined, 'http://page.test/a/orders'],
  ['index.html', undefined, 'http://page.test/a/index.html'],
  ['../v1.2', undefined, 'http://page.test/v1.2'],
  ['#top', 'http://base.test', 'http://page.test/a/b?q#top'],
  ['example.com/x', 'http://base.test', 'https://example.com/x'],
  ['example.com:8443', undefined, 'https://example.com:8443'],
  ['localhost:3000/x', undefined, 'http://localhost:3000/x'],
  ['127.0.0.1:3000', undefined, 'http://127.0.0.1:3000'],
  ['about:blank', undefined, 'about:blank'],
  ['data:text,a.b', undefined, 'data:text,a.b'],
])('%s with the base %s', (typed, base, expected) => {
  expect(resolveUrl(typed, base, PAGE)).toBe(expected);
});

test.each([
  ['orders.csv', 'https://shop.example.com/app/orders.csv'],
  ['notes.md', 'https://shop.example.com/app/notes.md'],
  ['v1.2/list', 'https://shop.example.com/app/v1.2/list'],
  ['example.org/a.csv', 'https://example.org/a.csv'],
  ['wiki.internal', 'https://wiki.internal'],
])('beside a base URL, %s is %s', (typed, url) => {
  expect(resolveUrl(typed, 'https://shop.example.com/app')).toBe(url);
});
