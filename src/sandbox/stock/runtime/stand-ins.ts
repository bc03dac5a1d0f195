/** Lets stock's tools name and print an action that we perform, or check, by ourselves. */
import type { Locator } from 'playwright-core';
import type { StockResponse, StockTab, StockTarget } from './shapes';

export interface StockLocator {
  locator: Locator;
  /** Playwright code for it, without the leading `page.`. */
  code: string;
  selector: string;
}

type FileSaver = (file: object, content: string | Buffer) => Promise<void>;

const doNothing = async (): Promise<void> => undefined;

export const DOES_NOTHING = Object.fromEntries(
  'click dblclick hover check uncheck fill press selectOption'
    .split(' ')
    .map((name) => [name, doNothing]),
);

export function asStockTarget({ code, selector }: StockLocator, methods: object): StockTarget {
  return { locator: methods as Locator, resolved: code, selector };
}

/** Stock reads a selector or a locator's code, and then asks the page for it. This spares the asking. */
export async function parseTarget(tab: StockTab, target: string): Promise<StockLocator> {
  const page = {
    $: async () => ({ dispose: doNothing }),
    locator: (selector: string) => tab.page.locator(selector),
  };
  const unasked = Object.create(tab, { page: { value: page } }) as StockTab;
  const { locator, resolved, selector } = await unasked.targetLocator({ target });
  return { locator, code: resolved, selector };
}

export function editFilesOf(
  response: StockResponse,
  edit: (content: Buffer) => Promise<Buffer>,
): void {
  const save = response.addFileResult.bind(response) as FileSaver;
  response.addFileResult = async (file, content) => save(file, await edit(Buffer.from(content)));
}
