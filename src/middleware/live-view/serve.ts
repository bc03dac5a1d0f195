/** The live view's three requests: its page, a frame, and input. Each needs the link's token. */
import { createHash } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { ViewState } from '../../shared/protocol/live-view';
import { packageText } from '../../package/files';
import { LiveViews } from './live-views';
import { readInput } from './read-input';
import { WatchedBrowser } from './watched-browser';

const ROUTE = /\/([\da-f]{48})(?:\/(frame|input))?\/?$/;
const PROBLEMS = {
  400: 'The body must be a JSON list of at most 50 inputs.',
  405: 'Use GET for the page and its frames, and POST for input.',
  413: 'The body is over 48 KB.',
  429: 'Input is coming too fast.',
  503: 'The sandbox does not answer.',
};

function send(
  response: ServerResponse,
  status: number,
  type: string,
  body: string,
  sources = '',
): void {
  // A chat's pane may be on another origin, and the token is what keeps strangers out.
  response.removeHeader('x-frame-options');
  response.writeHead(status, {
    'content-type': `${type}; charset=utf-8`,
    'content-security-policy': `default-src 'none'; base-uri 'none'; form-action 'none'; ${sources}`,
    'cache-control': 'no-store',
    'referrer-policy': 'no-referrer',
    'x-content-type-options': 'nosniff',
    'x-robots-tag': 'noindex',
  });
  response.end(body);
}

function sendPage(response: ServerResponse, status: 200 | 404): void {
  const file = (name: string): string => packageText(`dist/view/${name}`);
  const [style, script] = [file('view.css'), file('view.js')];
  const hashOf = (code: string): string =>
    `'sha256-${createHash('sha256').update(code).digest('base64')}'`;
  const html = file(status === 200 ? 'index.html' : 'ended.html')
    .replace('</style>', (end) => style + end)
    .replace('</script>', (end) => script + end);
  const sources = `img-src data:; connect-src 'self'; style-src ${hashOf(style)}; script-src ${hashOf(script)}`;
  send(response, status, 'text/html', html, sources);
}

async function viewFor(
  watched: WatchedBrowser,
  part: string | undefined,
  request: IncomingMessage,
  query: URLSearchParams,
): Promise<ViewState | keyof typeof PROBLEMS> {
  if (request.method !== (part === 'input' ? 'POST' : 'GET')) return 405;
  if (part !== 'input') return watched.frame(query.get('has') ?? undefined);
  const inputs = await readInput(request);
  return typeof inputs === 'number' ? inputs : ((await watched.send(inputs)) ?? 429);
}

/** It never rejects, and logs nothing, since an error could hold the link or what was typed. */
export async function serveLiveView(
  views: LiveViews,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const [path, query] = (request.url ?? '').split('?');
  const [, token = '', part] = ROUTE.exec(path) ?? [];
  const watched = views.find(token);
  if (!watched) return sendPage(response, 404);

  const view = await viewFor(watched, part, request, new URLSearchParams(query)).catch(
    () => 503 as const,
  );
  if (typeof view === 'number') return send(response, view, 'text/plain', PROBLEMS[view]);
  if (view.state === 'ended') {
    views.remove(token);
    return sendPage(response, 404);
  }
  if (!part) return sendPage(response, 200);
  send(
    response,
    200,
    'application/json',
    JSON.stringify({ ...view, expiresInMs: watched.link.expiresAt - Date.now() }),
  );
}
