/** Stock asks a page for its title and its WebMCP tools after every command. This asks once for both. */
import { valueOr } from '../system/waiting';
import { evaluateInPage } from './evaluate';
import type { StockTab } from './shapes';

const PATIENCE_MS = 200;

/** Runs in the page. */
function factsInPage(): { title: unknown; offersTools: boolean } {
  return {
    title: document.title,
    offersTools: 'modelContext' in document || 'modelContext' in navigator,
  };
}

/** Undefined when the page is in no state to be asked, and stock must do it in its own way. */
export async function quickFacts(
  tab: StockTab,
): Promise<{ title: string; mayOfferTools: boolean } | undefined> {
  const { page } = tab;
  if (tab.crashed || tab.modalStates().length) return undefined;
  const facts = await valueOr(
    undefined,
    PATIENCE_MS,
    evaluateInPage(page.mainFrame(), factsInPage),
  );
  if (typeof facts?.title !== 'string') return undefined;
  const mayOfferTools =
    facts.offersTools || page.frames().length > 1 || Boolean(tab._webmcpTools?.tools.length);
  return { title: facts.title, mayOfferTools };
}

export async function headerWithTitle(tab: StockTab, title: string): Promise<unknown> {
  const page = { title: async () => title, url: () => tab.page.url() };
  const known = Object.create(tab, {
    page: { value: page },
    isCurrentTab: { value: () => tab.isCurrentTab() },
    consoleMessageCount: { value: () => tab.consoleMessageCount() },
  }) as StockTab;
  const header = await known.headerSnapshot();
  tab._lastHeader = known._lastHeader;
  return header;
}
