import { once } from 'node:events';
import { createServer } from 'node:http';
import { eventually } from '../support/processes';

/** Profiles and sealed logins hold their origin, so the port is the same on every run. */
const PORT = 10_999;
export const SHOP = `http://127.0.0.1:${PORT}`;

const SIGN_IN = `<meta charset=utf-8><a href=/report>Get</a><script>
  localStorage.cart = 'green' + 'tea';
  sessionStorage.step = '结账';
  indexedDB.open('shop').onupgradeneeded = ({ target }) => {
    target.result.createObjectStore('cart').put('绿茶', 1);
    target.transaction.oncomplete = () => document.body.append('Stor' + 'ed');
  };</script>`;

const ORDER = '<meta charset=utf-8><form method=post><input aria-label=客户 name=customer></form>';

/** The site that each release was signed in to when its files were recorded. */
export function useShop() {
  const server = createServer((request, response) => {
    const url = new URL(request.url!, SHOP);
    if (url.pathname === '/report')
      return response.setHeader('content-disposition', 'attachment; filename=r.csv').end('a,b\n');
    response.setHeader('content-type', 'text/html');
    if (url.pathname === '/order')
      return response.end(request.method === 'POST' ? 'Thanks' : ORDER);
    if (url.pathname === '/login') {
      const cookie = `user=${url.searchParams.get('user')}; Path=/; HttpOnly`;
      return response.setHeader('set-cookie', cookie).end(SIGN_IN);
    }
    response.end(
      `<h1>I am ${/user=(\w+)/.exec(request.headers.cookie ?? '')?.[1] ?? 'nobody'}</h1>`,
    );
  });
  // Another checkout's tests may have the port for a moment.
  const listens = () =>
    once(server.listen(PORT, '127.0.0.1'), 'listening').then(
      () => true,
      () => false,
    );
  beforeAll(() => eventually(listens, 170_000));
  afterAll(() => server.close().closeAllConnections());
}
