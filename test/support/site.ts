import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { WebSocketServer } from 'ws';
import { sleep } from './processes';

type Route = string | ((request: IncomingMessage, response: ServerResponse, url: URL) => unknown);

const COMMON: Record<string, Route> = {
  '/': '<title>Home</title><h1>Home</h1>',
  '/favicon.ico': () => '',
  '/page': (_, __, url) => url.searchParams.get('html'),
  '/delay': (_, __, url) =>
    sleep(Number(url.searchParams.get('ms'))).then(() => url.searchParams.get('text') ?? 'ok'),
  '/never': () => undefined,
  '/redirect': (_, response, url) =>
    void response.writeHead(302, { location: url.searchParams.get('to')! }).end(),
  '/login': (_, response, url) => {
    response.setHeader('set-cookie', `user=${url.searchParams.get('user')}; Path=/; HttpOnly`);
    return '<h1>Logged in</h1>';
  },
  '/whoami': (request) =>
    `<h1>I am ${/user=(\w+)/.exec(request.headers.cookie ?? '')?.[1] ?? 'nobody'}</h1>`,
  '/download': (_, response) =>
    void response
      .writeHead(200, { 'content-disposition': 'attachment; filename=report.csv' })
      .end('a,b\n'),
  '/rows': (_, __, url) => {
    const rows = Array.from(
      { length: Number(url.searchParams.get('n')) },
      (_, index) => `<tr><td>Order ${index}<td><button>Ship ${index}</button>`,
    );
    return `<h1>Orders</h1><input aria-label=Search><p id=note role=status></p><table onclick="note.textContent = 'Done: ' + event.target.textContent">${rows.join('')}</table>`;
  },
};

/** A loopback site for this file's tests. A route that returns text sends it as HTML; WebSockets echo after 150 ms. */
export function useSite(routes: Record<string, Route> = {}) {
  const pending: ServerResponse[] = [];
  const server = createServer(async (request, response) => {
    const url = new URL(request.url!, 'http://site');
    site.requests.push(`${request.method} ${request.url}`);
    if (url.pathname === '/stalled') return void pending.push(response);
    const route = routes[url.pathname] ?? COMMON[url.pathname] ?? routes['*'];
    if (route === undefined) return void response.writeHead(404).end('missing');
    const body = typeof route === 'string' ? route : await route(request, response, url);
    if (typeof body !== 'string') return;
    if (!response.hasHeader('content-type'))
      response.setHeader('content-type', 'text/html; charset=utf-8');
    response.end(body);
  }).on('connection', () => (site.connections += 1));
  const sockets = new WebSocketServer({ server }).on('connection', (socket) =>
    socket.on('message', (data) => setTimeout(() => socket.send(String(data)), 150)),
  );
  const site = {
    url: '',
    host: '',
    port: 0,
    requests: [] as string[],
    connections: 0,
    sockets,
    /** Answers the pending requests to `/stalled`. */
    release: () => pending.splice(0).forEach((response) => response.end('ok')),
    /** A quoted URL that serves this HTML. */
    page: (html: string) =>
      `'${site.url}/page?html=${encodeURIComponent(html).replaceAll("'", '%27')}'`,
  };
  beforeAll(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    site.port = (server.address() as any).port;
    site.host = `127.0.0.1:${site.port}`;
    site.url = `http://${site.host}`;
  });
  afterAll(() => {
    sockets.clients.forEach((client) => client.terminate());
    server.close().closeAllConnections();
  });
  return site;
}

/**
 * Each Jest worker has its own range, below the ephemeral ports, so that no other test's server or
 * daemon can take a port that a test expects to be closed.
 */
let nextClosedPort = 11_000 + 100 * Number(process.env.JEST_WORKER_ID);

/** A loopback port on which nothing listens. */
export async function closedPort(): Promise<number> {
  const port = nextClosedPort++;
  const server = createServer();
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error: any) {
    if (error.code === 'EADDRINUSE') return closedPort();
    throw error;
  }
  await once(server.close(), 'close');
  return port;
}
