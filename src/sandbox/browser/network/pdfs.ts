/**
 * Full Chromium opens PDFs in a viewer that we cannot read, so download them as the headless shell
 * does.
 */
import type { BrowserContext, Frame, Page } from 'playwright-core';
import { downloadIfPdfInPage } from '../../in-page/snippets';
import { evaluateIsolated } from '../../stock/runtime/evaluate';

interface Header {
  name: string;
  value: string;
}

function asAttachment(headers: Header[]): Header[] {
  const isDisposition = ({ name }: Header): boolean => /^content-disposition$/i.test(name);
  const fileName =
    headers.find(isDisposition)?.value.replace(/^\s*(inline|attachment)\s*;?/i, '') ?? '';
  const others = headers.filter((header) => !isDisposition(header));
  return [...others, { name: 'Content-Disposition', value: `attachment; ${fileName}` }];
}

function isPdf({ name, value }: Header): boolean {
  return /^content-type$/i.test(name) && /^\s*application\/pdf/i.test(value);
}

/** Turns the response itself into a download, since a second request might get a different file. */
export async function downloadPdfs(context: BrowserContext): Promise<void> {
  const session = await context
    .browser()
    ?.newBrowserCDPSession()
    .catch(() => undefined);
  if (!session) return;
  context.on('page', saveBlobPdfs);
  session.on('Fetch.requestPaused', ({ requestId, responseStatusCode, responseHeaders = [] }) => {
    const isWanted = responseStatusCode === 200 && responseHeaders.some(isPdf);
    const continuing = isWanted
      ? session.send('Fetch.continueResponse', {
          requestId,
          responseCode: 200,
          responseHeaders: asAttachment(responseHeaders),
        })
      : session.send('Fetch.continueRequest', { requestId });
    continuing.catch(() => undefined);
  });
  await session.send('Fetch.enable', {
    patterns: [{ resourceType: 'Document', requestStage: 'Response' }],
  });
}

/** A PDF made by the page (a `blob:` URL) has no response, so it is saved from the viewer. */
function saveBlobPdfs(page: Page): void {
  const save = async (frame: Frame): Promise<void> => {
    if (frame !== page.mainFrame() || !frame.url().startsWith('blob:')) return;
    const downloading = page.waitForEvent('download').catch(() => undefined);
    if (!(await evaluateIsolated(frame, downloadIfPdfInPage))) return;
    await downloading;
    await page.goBack();
  };
  page.on('framenavigated', (frame) => save(frame).catch(() => undefined));
  save(page.mainFrame()).catch(() => undefined);
}
