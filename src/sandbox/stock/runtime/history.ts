/** Stock and Playwright keep every request and console argument of a page. This keeps the latest only. */
import type { ConsoleMessage, Page, Request } from 'playwright-core';
import { AgentError } from '../../../shared/text/errors';
import { text } from '../../../shared/text/text';
import type { Stock } from './boot';
import { serverSideOf } from './server-side';
import type { Connection, ServerObject, StockTab } from './shapes';

const MAX_REQUESTS = 1_000;
const MAX_REQUEST_BODY_BYTES = 16 * 1024 * 1024;
/** Playwright itself lists the last 200 messages, or a few less. */
const LISTED_MESSAGES = 180;
const MESSAGES_WITH_ARGUMENTS = 250;
const MAX_CONSOLE_LOG_LINES = 50_000;
const DROPPED_URL = 'dropped:';

/** The start of a pattern for stock's `requests --filter` that leaves out the dropped ones. */
export const NOT_DROPPED = `^(?!${DROPPED_URL})`;

function refuseDropped(): never {
  throw new AgentError(
    text`That request was dropped to save memory. \`playwright-cli requests\` lists those that are kept.`,
  );
}

/** Holds a dropped request's place, so that the others keep their numbers. */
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

/** A remote Playwright server keeps its side of a request by itself. */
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

export class PageHistory {
  private firstKept = 0;
  private messageCount = 0;
  private readonly recentMessages: ConsoleMessage[] = [];
  private readonly tab: StockTab | undefined;

  constructor(stock: Stock, page: Page, isPrivate: () => boolean) {
    const tab = stock.tabOf(page);
    this.tab = tab;
    if (!tab) return;
    page.on('request', (request) => {
      if (tab._requests.at(-1) === request && isPrivate()) release(tab._requests.pop() as Request);
      this.dropOldRequests(tab);
    });
    page.on('console', (message) => this.noteMessage(tab, message));
    page.on('response', (response) => {
      if (response.request().isNavigationRequest() && response.frame() === page.mainFrame())
        this.messageCount = 0;
    });
    // Stock queues an entry for every request and message, and shows only those of downloads.
    const addLogEntry = tab._addLogEntry.bind(tab);
    tab._addLogEntry = (entry) => {
      if (entry.type.startsWith('download')) addLogEntry(entry);
    };
  }

  get droppedRequests(): number {
    // A navigation, or `requests --clear`, empties the list.
    if (this.tab?._requests[this.firstKept - 1] !== DROPPED) this.firstKept = 0;
    return this.firstKept;
  }

  async droppedMessages(): Promise<number> {
    const listed =
      (await this.tab?.page.consoleMessages({ filter: 'since-navigation' }))?.length ?? 0;
    if (listed < LISTED_MESSAGES) this.messageCount = listed;
    return Math.max(this.messageCount - listed, 0);
  }

  private dropOldRequests({ _requests: requests }: StockTab): void {
    const bodyBytes = (request: Request): number => request.postDataBuffer()?.length ?? 0;
    let keptBytes = requests
      .slice(this.droppedRequests)
      .reduce((sum, request) => sum + bodyBytes(request), 0);
    const keptCount = (): number => requests.length - this.firstKept;
    while (keptCount() > MAX_REQUESTS || (keptBytes > MAX_REQUEST_BODY_BYTES && keptCount() > 1)) {
      const oldest = requests[this.firstKept];
      keptBytes -= bodyBytes(oldest);
      release(oldest);
      requests[this.firstKept] = DROPPED;
      this.firstKept += 1;
    }
  }

  private noteMessage(tab: StockTab, message: ConsoleMessage): void {
    this.messageCount += 1;
    this.recentMessages.push(message);
    const oldest =
      this.recentMessages.length > MESSAGES_WITH_ARGUMENTS && this.recentMessages.shift();
    if (oldest) for (const argument of oldest.args()) argument.dispose().catch(() => undefined);
    // The next file starts afresh, and pruning bounds them all.
    if (tab._consoleLog._line > MAX_CONSOLE_LOG_LINES) tab._resetLogs();
  }
}
