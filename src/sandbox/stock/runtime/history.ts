/**
 * Bounds memory: stock and Playwright keep every request and console argument of a page, and this
 * drops the old ones.
 */
import type { ConsoleMessage, Page, Request } from 'playwright-core';
import { AgentError } from '../../../shared/text/errors';
import { text } from '../../../shared/text/text';
import type { Stock } from './boot';
import { serverSideOf } from './server-side';
import type { Connection, RequestEntry, ServerObject, StockTab } from './shapes';

const MAX_REQUESTS = 1_000;
const MAX_REQUEST_BODY_BYTES = 16 * 1024 * 1024;
/** Playwright itself lists the last 200 messages, or a few less. */
const LISTED_MESSAGES = 180;
const MESSAGES_WITH_ARGUMENTS = 250;
const MAX_CONSOLE_LOG_LINES = 50_000;
const DROPPED_URL = 'dropped:';

/** A prefix for a `requests --filter` pattern that excludes dropped requests. */
export const NOT_DROPPED = `^(?!${DROPPED_URL})`;

function refuseDropped(): never {
  throw new AgentError(
    text`That request was dropped to save memory. \`playwright-cli requests\` lists those that are kept.`,
  );
}

/** The placeholder for a dropped request, so that the others keep their numbers. */
const DROPPED = {
  url: () => DROPPED_URL,
  resourceType: () => 'fetch',
  ...Object.fromEntries(
    ['method', 'headers', 'postData', 'existingResponse'].map((name) => [name, refuseDropped]),
  ),
} as unknown as Request;

interface PrivateRequest {
  _connection: Connection;
  _initializer: { postData?: Buffer };
}

/**
 * Frees a request's memory. With a remote Playwright server, only the client's copy can be freed.
 */
function release(request: Request): void {
  const { _connection: connection, _initializer: initializer } =
    request as unknown as PrivateRequest;
  initializer.postData = undefined;
  const serverRequest = serverSideOf<ServerObject>(request);
  if (!serverRequest) return;
  serverRequest._postData = null;
  const hasEnded = request.failure() !== null || request.timing().responseEnd >= 0;
  if (hasEnded)
    connection.toImpl?.(connection)?.existingDispatcher?.(serverRequest)?._dispose('gc');
}

function requestIn(entry: RequestEntry): Request {
  return 'request' in entry ? entry.request : entry;
}

export function isDropped(entry: RequestEntry): boolean {
  return requestIn(entry) === DROPPED;
}

export function dropRequest({ _requests: entries }: StockTab, index: number): void {
  const entry = entries[index];
  release(requestIn(entry));
  entries[index] = 'request' in entry ? { ...entry, request: DROPPED } : DROPPED;
}

function dropOldRequests(tab: StockTab): void {
  const entries = tab._requests;
  const bodyBytes = (entry: RequestEntry): number => requestIn(entry).postDataBuffer()?.length ?? 0;
  let firstKept = entries.findLastIndex(isDropped) + 1;
  let keptBytes = entries.slice(firstKept).reduce((sum, entry) => sum + bodyBytes(entry), 0);
  const keptCount = (): number => entries.length - firstKept;
  while (keptCount() > MAX_REQUESTS || (keptBytes > MAX_REQUEST_BODY_BYTES && keptCount() > 1)) {
    keptBytes -= bodyBytes(entries[firstKept]);
    dropRequest(tab, firstKept);
    firstKept += 1;
  }
}

/** Removes the request that stock has just added to its list. */
function unlist({ _requests: entries }: StockTab, request: Request): void {
  const latest = entries.at(-1);
  if (!latest || requestIn(latest) !== request) return;
  entries.pop();
  release(request);
}

export class PageHistory {
  private messageCount = 0;
  private readonly recentMessages: ConsoleMessage[] = [];
  private readonly tab: StockTab | undefined;

  constructor(stock: Stock, page: Page, isPrivate: () => boolean) {
    const tab = stock.tabOf(page);
    this.tab = tab;
    if (!tab) return;
    const onRequest = (request: Request): void => {
      if (isPrivate()) unlist(tab, request);
      dropOldRequests(tab);
    };
    // Newer versions also list the requests of a page's service worker, which only the context reports.
    const onContextRequest = (request: Request): void => {
      if (request.serviceWorker()) onRequest(request);
    };
    page.on('request', onRequest);
    stock.context.on('request', onContextRequest);
    page.once('close', () => stock.context.off('request', onContextRequest));
    page.on('console', (message) => this.noteMessage(tab, message));
    page.on('response', (response) => {
      if (response.request().isNavigationRequest() && response.frame() === page.mainFrame())
        this.messageCount = 0;
    });
    // Stock queues a log entry for every request and message, but only ever shows download entries.
    const addLogEntry = tab._addLogEntry.bind(tab);
    tab._addLogEntry = (entry) => {
      if (entry.type.startsWith('download')) addLogEntry(entry);
    };
  }

  async droppedRequests(): Promise<number> {
    const entries = (await this.tab?.requests()) ?? [];
    return entries.filter(isDropped).length;
  }

  async droppedMessages(): Promise<number> {
    const listed =
      (await this.tab?.page.consoleMessages({ filter: 'since-navigation' }))?.length ?? 0;
    if (listed < LISTED_MESSAGES) this.messageCount = listed;
    return Math.max(this.messageCount - listed, 0);
  }

  private noteMessage(tab: StockTab, message: ConsoleMessage): void {
    this.messageCount += 1;
    this.recentMessages.push(message);
    const oldest =
      this.recentMessages.length > MESSAGES_WITH_ARGUMENTS && this.recentMessages.shift();
    if (oldest) for (const argument of oldest.args()) argument.dispose().catch(() => undefined);
    // Start a new console log file. Pruning limits their total size.
    if (tab._consoleLog._line > MAX_CONSOLE_LOG_LINES) tab._resetLogs();
  }
}
