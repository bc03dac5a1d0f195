/** Stock asks a page for its title and its WebMCP tools after every command. This asks once for both. */
import { valueOr } from '../system/waiting';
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
  consoleMessages(filter: 'since-navigation'): { type(): string }[];
  pageErrors(filter: 'since-navigation'): unknown[];
}

/** Runs in the page. */
function factsInPage(): { title: unknown; offersTools: boolean } {
  return {
    title: document.title,
    offersTools: 'modelContext' in document || 'modelContext' in navigator,
  };
}

/** Stock would fetch every message in order to count them. */
async function countMessages(tab: StockTab): Promise<object> {
  const server = serverSideOf<ServerPage>(tab.page);
  if (!server) return tab.consoleMessageCount();
  const types = server.consoleMessages('since-navigation').map((message) => message.type());
  const pageErrors = server.pageErrors('since-navigation').length;
  return {
    total: types.length + pageErrors,
    errors: types.filter((type) => type === 'error').length + pageErrors,
    warnings: types.filter((type) => type === 'warning').length,
  };
}

/** Undefined when the page is in no state to be asked, and stock must do it in its own way. */
export async function quickFacts(tab: StockTab): Promise<PageFacts | undefined> {
  const { page } = tab;
  if (tab.crashed || tab.modalStates().length) return undefined;
  const [facts, messageCount] = await Promise.all([
    valueOr(undefined, PATIENCE_MS, evaluateInPage(page.mainFrame(), factsInPage)),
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
