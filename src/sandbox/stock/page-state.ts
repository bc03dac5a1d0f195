import type { Page } from 'playwright-core';
import type { Stock } from './boot';

/** What stock knows about a page without asking it. */
export interface PageState {
  crashed: boolean;
  downloading: boolean;
  /** Open dialogs and file choosers. */
  modals: { description: string; isDialog: boolean }[];
}

export function pageState(stock: Stock, page: Page): PageState {
  const tab = stock.tabOf(page);
  return {
    crashed: tab?.crashed ?? false,
    downloading: tab?._downloads.some(({ finished }) => !finished) ?? false,
    modals:
      tab
        ?.modalStates()
        .map(({ description, dialog }) => ({ description, isDialog: dialog !== undefined })) ?? [],
  };
}

/** Lets a page be left. Its "leave this page?" prompt is accepted, and anything else dismissed. */
export async function dismissModals(stock: Stock, page: Page): Promise<void> {
  const tab = stock.tabOf(page);
  for (const state of tab?.modalStates() ?? []) {
    tab?.clearModalState(state);
    const { dialog } = state;
    const answering = dialog?.type() === 'beforeunload' ? dialog.accept() : dialog?.dismiss();
    await answering?.catch(() => undefined);
  }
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
