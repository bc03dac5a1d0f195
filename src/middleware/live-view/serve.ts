/**
 * The live view's only route. GET returns the page. POST, with the token in its body, is the API.
 */
import { createHash } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { packageText } from '../../package/files';
import type { ViewerAnswer } from './live-views';
import { readRequest, type ViewerRequest } from './read-request';

const ERROR_MESSAGES = {
  400: "The body must be the view's own request, with at most 50 inputs.",
  404: 'This link has ended.',
  405: 'Use GET for the page, and POST for the rest.',
  413: 'The body is over 40 KB.',
  429: 'Input is coming too fast.',
  503: 'The sandbox does not answer.',
};

let page: { html: string; sources: string } | undefined;

function send(
  response: ServerResponse,
  status: number,
  type: string,
  body: string,
  sources = '',
): void {
  // A chat may embed the view from another origin. The token is what keeps strangers out.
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

function buildPage(): NonNullable<typeof page> {
  const file = (name: string): string => packageText(`dist/view/${name}`);
  const [style, script] = [file('view.css'), file('view.js')];
  const hashOf = (code: string): string =>
    `'sha256-${createHash('sha256').update(code).digest('base64')}'`;
  return {
    html: file('index.html')
      .replace('</style>', (end) => style + end)
      .replace('</script>', (end) => script + end),
    sources: `img-src data:; connect-src 'self'; style-src ${hashOf(style)}; script-src ${hashOf(script)}`,
  };
}

/** Never rejects and logs nothing, since an error could contain the link or typed text. */
export async function serveLiveView(
  answer: (request: ViewerRequest) => Promise<ViewerAnswer>,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  if (request.method === 'GET') {
    const { html, sources } = (page ??= buildPage());
    return send(response, 200, 'text/html', html, sources);
  }
  const parsed = request.method === 'POST' ? await readRequest(request) : 405;
  const view = typeof parsed === 'number' ? parsed : await answer(parsed).catch(() => 503 as const);
  if (typeof view === 'number') return send(response, view, 'text/plain', ERROR_MESSAGES[view]);
  send(response, 200, 'application/json', JSON.stringify(view));
}
