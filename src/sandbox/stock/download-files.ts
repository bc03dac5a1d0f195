/** Saves downloads where stock would, and lists them among its events. Stock itself reuses a name. */
import { writeFileSync } from 'node:fs';
import filenamify from 'filenamify';
import type { Page, Download } from 'playwright-core';
import { separatorIncrementer, unusedFilenameSync } from 'unused-filename';
import { remove } from '../system/files';
import type { Stock } from './boot';
import type { StockDownload } from './shapes';

/** An empty file holds the name, so that a download that starts meanwhile gets another. */
async function reserveFile({ backend }: Stock, suggested: string): Promise<string> {
  const name = filenamify(suggested, { replacement: '-' }).replace(/\s+/g, '-');
  const wanted = await backend._context.outputFile(
    { suggestedFilename: name || 'download' },
    { origin: 'code' },
  );
  const file = unusedFilenameSync(wanted, { incrementer: separatorIncrementer('-') });
  writeFileSync(file, '');
  return file;
}

/** Rejects when the download breaks off, and then leaves no file. `page` is the one whose results tell of it. */
export async function saveDownload(stock: Stock, download: Download, page: Page): Promise<void> {
  const tab = stock.tabOf(page);
  const entry: StockDownload = { download, finished: false, outputFile: '' };
  tab?._downloads.push(entry);
  try {
    entry.outputFile = await reserveFile(stock, download.suggestedFilename());
    tab?._addLogEntry({ type: 'download-start', wallTime: Date.now(), download: entry });
    await download.saveAs(entry.outputFile);
    tab?._addLogEntry({ type: 'download-finish', wallTime: Date.now(), download: entry });
  } catch (error) {
    if (entry.outputFile) remove(entry.outputFile);
    throw error;
  } finally {
    entry.finished = true;
  }
}
