import type { Dialog, FileChooser, Page } from 'playwright-core';
import type { Stock } from './boot';
import type { StockTab } from './shapes';

/** What stock has recorded about a page. Reading it makes no call to the page. */
export interface PageState {
  crashed: boolean;
  downloading: boolean;
  /** Open dialogs and file choosers. */
  modals: { description: string; isDialog: boolean; asksToStay: boolean }[];
}

export function pageState(stock: Stock, page: Page): PageState {
  const tab = stock.tabOf(page);
  return {
    crashed: tab?.crashed ?? false,
    downloading: tab?._downloads.some(({ finished }) => !finished) ?? false,
    modals:
      tab?.modalStates().map(({ description, dialog }) => ({
        description,
        isDialog: dialog !== undefined,
        asksToStay: dialog?.type() === 'beforeunload',
      })) ?? [],
  };
}

/**
 * Dismisses every dialog and file chooser, which also cancels a navigation that a prompt blocks.
 */
export async function dismissModals(stock: Stock, page: Page): Promise<void> {
  const tab = stock.tabOf(page);
  for (const state of tab?.modalStates() ?? []) {
    tab?.clearModalState(state);
    await state.dialog?.dismiss().catch(() => undefined);
  }
}

/** The open dialog or file chooser, for a person to answer. `clear` tells stock that it has been answered. */
export function modalOf(
  stock: Stock,
  page: Page,
): { dialog?: Dialog; fileChooser?: FileChooser; clear(): void } | undefined {
  const tab = stock.tabOf(page);
  const [state] = tab?.modalStates() ?? [];
  return state && { ...state, clear: () => tab?.clearModalState(state) };
}

/** Accepts the page's "leave this page?" prompts, until the returned function is called. */
export function acceptLeavePrompts(stock: Stock, page: Page): () => void {
  const tab = stock.tabOf(page) as StockTab;
  const show = tab._dialogShown.bind(tab);
  tab._dialogShown = (dialog) => {
    if (dialog.type() === 'beforeunload') dialog.accept().catch(() => undefined);
    else show(dialog);
  };
  return () => Reflect.deleteProperty(tab, '_dialogShown');
}

export async function consoleCounts(
  stock: Stock,
  page: Page,
): Promise<{ errors: number; warnings: number }> {
  return (await stock.tabOf(page)?.consoleMessageCount()) ?? { errors: 0, warnings: 0 };
}

/** Throws for a `file:` URL, unless the config allows it. */
export function checkFileAccess(stock: Stock, url: string): void {
  stock.backend._context.checkUrlAllowed(url);
}
