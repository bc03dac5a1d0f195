import { writeFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { text, Wording } from '../../shared/text/text';
import type { Printout } from '../in-page/protocol/watcher';
import { briefErrorText, isTimeout } from '../stock/runtime/errors';
import { withFreeFile } from '../stock/runtime/save-download';
import type { Browser } from './browser';
import { Tab } from './tabs/tab';

const LOAD_TIMEOUT_MS = 10_000;

/** Serves the copy at its original URL, so that its styles and images load as before. */
async function pdfOf(page: Page, { url, html }: Printout): Promise<Buffer> {
  const address = /^https?:/.test(url) ? url.replace(/#.*/, '') : 'http://printout.invalid/';
  const headers = {
    'content-type': 'text/html; charset=utf-8',
    'content-security-policy': "script-src 'none'; sandbox allow-same-origin",
  };
  await page.route(
    () => true,
    (route) => route.fulfill({ headers, body: html }),
    { times: 1 },
  );
  await page.goto(address, { timeout: LOAD_TIMEOUT_MS }).catch((error: unknown) => {
    if (!isTimeout(error)) throw error;
  });
  return page.pdf({ preferCSSPageSize: true, printBackground: true });
}

/** Saves each of a tab's printouts as a PDF. Resolves to notes for the agent. */
export async function savePrintouts({ tabs, stock }: Browser, tab: Tab): Promise<Wording[]> {
  const notes: Wording[] = [];
  for (const printout of tab.watch.printed.splice(0, 3)) {
    try {
      const pdf = await tabs.withHiddenPage((page) => pdfOf(page, printout));
      const file = await withFreeFile(
        stock,
        `${String(printout.title).slice(0, 60) || 'printed'}.pdf`,
        async (path) => writeFileSync(path, pdf),
      );
      notes.push(text`The page printed something. It is in ${file}`);
    } catch (error) {
      notes.push(
        text`The page printed something, but no PDF could be made of it: ${briefErrorText(error)}`,
      );
    }
  }
  return notes;
}
