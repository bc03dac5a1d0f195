/** Stock asks a page for its title and its WebMCP tools after every command. This asks once for both. */
import { factsInPage } from '../../in-page/snippets';
import { valueOr } from '../../system/waiting';
import { evaluateInPage } from './evaluate';
import { serverSideOf } from './server-side';
import type { StockTab } from './shapes';

const PATIENCE_MS = 200;

interface PageFacts {
  title: string;
  mayOfferTools: boolean;
  messageCount: object;
}

interface ServerPage {
  consoleMessages?(filter: 'since-navigation'): unknown[];
  pageErrors?(filter: 'since-navigation'): unknown[];
}

/** Stock fetches every message in order to count them, so it is asked only when there are some. */
async function countMessages(tab: StockTab): Promise<object> {
  const page = serverSideOf<ServerPage>(tab.page);
  const lists = [
    page?.consoleMessages?.('since-navigation'),
    page?.pageErrors?.('since-navigation'),
  ];
  const isSilent = lists.every((list) => list?.length === 0);
  return isSilent ? { total: 0, errors: 0, warnings: 0 } : tab.consoleMessageCount();
}

/** Undefined when the page is in no state to be asked, and stock must do it in its own way. */
export async function quickFacts(
  tab: StockTab,
  known?: ReturnType<typeof factsInPage>,
): Promise<PageFacts | undefined> {
  const { page } = tab;
  if (tab.crashed || tab.modalStates().length) return undefined;
  const [facts, messageCount] = await Promise.all([
    known ?? valueOr(undefined, PATIENCE_MS, evaluateInPage(page.mainFrame(), factsInPage)),
    countMessages(tab).catch(() => undefined),
  ]);
  if (typeof facts?.title !== 'string' || !messageCount) return undefined;
  const mayOfferTools =
    facts.offersTools || page.frames().length > 1 || Boolean(tab._webmcpTools?.tools.length);
  return { title: facts.title, mayOfferTools, messageCount };
}

export async function headerFrom(
  tab: StockTab,
  { title, messageCount }: PageFacts,
): Promise<unknown> {
  const page = { title: async () => title, url: () => tab.page.url() };
  const known = Object.create(tab, {
    page: { value: page },
    isCurrentTab: { value: () => tab.isCurrentTab() },
    consoleMessageCount: { value: async () => messageCount },
  }) as StockTab;
  const header = await known.headerSnapshot();
  tab._lastHeader = known._lastHeader;
  return header;
}
