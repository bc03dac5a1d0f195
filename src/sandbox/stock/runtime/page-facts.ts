/**
 * After every command, stock queries the page for its title and its WebMCP tools. This gets both in
 * one call.
 */
import { factsInPage } from '../../in-page/snippets';
import { valueOr } from '../../system/waiting';
import { evaluateInPage } from './evaluate';
import { serverSideOf } from './server-side';
import type { StockTab } from './shapes';

const TIMEOUT_MS = 200;

interface PageFacts {
  title: string;
  mayOfferTools: boolean;
  messageCount: object;
}

interface ServerPage {
  consoleMessages?(filter: 'since-navigation'): unknown[];
  pageErrors?(filter: 'since-navigation'): unknown[];
}

/** Stock fetches every console message to count them, so skip it when there are none. */
async function countMessages(tab: StockTab): Promise<object> {
  const page = serverSideOf<ServerPage>(tab.page);
  const lists = [
    page?.consoleMessages?.('since-navigation'),
    page?.pageErrors?.('since-navigation'),
  ];
  const hasNoMessages = lists.every((list) => list?.length === 0);
  return hasNoMessages ? { total: 0, errors: 0, warnings: 0 } : tab.consoleMessageCount();
}

/**
 * Undefined when the page has crashed, shows a dialog or is slow. The caller then falls back on
 * stock.
 */
export async function quickFacts(
  tab: StockTab,
  known?: ReturnType<typeof factsInPage>,
): Promise<PageFacts | undefined> {
  const { page } = tab;
  if (tab.crashed || tab.modalStates().length) return undefined;
  const [facts, messageCount] = await Promise.all([
    known ?? valueOr(undefined, TIMEOUT_MS, evaluateInPage(page.mainFrame(), factsInPage)),
    countMessages(tab).catch(() => undefined),
  ]);
  if (typeof facts?.title !== 'string' || !messageCount) return undefined;
  const mayOfferTools =
    facts.offersTools || page.frames().length > 1 || Boolean(tab._webmcpTools?.tools.length);
  return { title: facts.title, mayOfferTools, messageCount };
}

/** Has stock build its page header from known facts, without querying the page. */
export async function headerFrom(
  tab: StockTab,
  { title, messageCount }: PageFacts,
): Promise<unknown> {
  const page = { title: async () => title, url: () => tab.page.url() };
  const stub = Object.create(tab, {
    page: { value: page },
    isCurrentTab: { value: () => tab.isCurrentTab() },
    consoleMessageCount: { value: async () => messageCount },
  }) as StockTab;
  const header = await stub.headerSnapshot();
  tab._lastHeader = stub._lastHeader;
  return header;
}
