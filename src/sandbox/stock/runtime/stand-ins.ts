/** Stubs that let stock's tools print an action which we perform, or check, ourselves. */
import type { Locator, Page } from 'playwright-core';
import type { CodeName } from '../../in-page/protocol/reading';
import { selectorOf } from './isolated-world';
import type { StockResponse, StockTab, StockTarget } from './shapes';

export interface StockLocator {
  locator: Locator;
  /** The locator as Playwright code, without the leading `page.`. */
  code: string;
  selector: string;
}

type FileSaver = (file: object, content: string | Buffer) => Promise<void>;

const doNothing = async (): Promise<void> => undefined;

export const NO_OP_ACTIONS = Object.fromEntries(
  'click dblclick hover check uncheck fill press selectOption'
    .split(' ')
    .map((name) => [name, doNothing]),
);

/** For a ref in the main frame. The locator uses the ref, and the code uses `name`. */
export function locatorForRef(page: Page, ref: string, name: CodeName): StockLocator {
  const inCode =
    'selector' in name
      ? page.locator(name.selector)
      : page.getByRole(name.role as 'button', { name: name.name, exact: true });
  const locator = page.locator(`aria-ref=${ref}`);
  return { locator, code: String(inCode), selector: selectorOf(inCode) };
}

export function asStockTarget({ code, selector }: StockLocator, methods: object): StockTarget {
  return { locator: methods as Locator, resolved: code, selector };
}

/** Parses a selector or locator code with stock, but skips its check that the element exists. */
export async function parseTarget(tab: StockTab, target: string): Promise<StockLocator> {
  const page = {
    $: async () => ({ dispose: doNothing }),
    locator: (selector: string) => tab.page.locator(selector),
  };
  const stub = Object.create(tab, { page: { value: page } }) as StockTab;
  const { locator, resolved, selector } = await stub.targetLocator({ target });
  return { locator, code: resolved, selector };
}

export function editFilesOf(
  response: StockResponse,
  edit: (content: Buffer) => Promise<Buffer>,
): void {
  const save = response.addFileResult.bind(response) as FileSaver;
  response.addFileResult = async (file, content) => save(file, await edit(Buffer.from(content)));
}
