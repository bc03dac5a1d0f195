/**
 * Saves downloads where stock would, and adds them to its events. Unlike stock, it never overwrites
 * a file.
 */

import { existsSync, renameSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import filenamify from 'filenamify';
import type { Download, Page } from 'playwright-core';
import { remove, temporaryName } from '../../system/files';
import type { Stock } from './boot';
import type { StockDownload } from './shapes';

/** Paths reserved for downloads in progress, whose files exist only once they are complete. */
const reserved = new Set<string>();

async function reserveFile({ backend }: Stock, suggested: string): Promise<string> {
  const name = filenamify(suggested, { replacement: '-' }).replace(/\s+/g, '-');
  const wanted = await backend._context.outputFile(
    { suggestedFilename: name || 'download' },
    { origin: 'code' },
  );
  const extension = extname(wanted);
  const stem = wanted.slice(0, wanted.length - extension.length);
  let file = wanted;
  for (let number = 1; reserved.has(file) || existsSync(file); number++)
    file = `${stem}-${number}${extension}`;
  reserved.add(file);
  return file;
}

/**
 * Calls `write` with a temporary path, then renames that to an unused name. Resolves to the final
 * path.
 */
export async function withFreeFile(
  stock: Stock,
  name: string,
  write: (partial: string, file: string) => Promise<void>,
): Promise<string> {
  const file = await reserveFile(stock, name);
  const partial = temporaryName(join(dirname(file), '.download'));
  try {
    await write(partial, file);
    renameSync(partial, file);
    return file;
  } finally {
    remove(partial);
    reserved.delete(file);
  }
}

/** Saves a download and reports it in `page`'s results. Rejects, leaving no file, if it fails. */
export async function saveDownload(stock: Stock, download: Download, page: Page): Promise<string> {
  const tab = stock.tabOf(page);
  const entry: StockDownload = { download, finished: false, outputFile: '' };
  tab?._downloads.push(entry);
  try {
    await withFreeFile(stock, download.suggestedFilename(), (partial, file) => {
      entry.outputFile = file;
      tab?._addLogEntry({ type: 'download-start', wallTime: Date.now(), download: entry });
      return download.saveAs(partial);
    });
    tab?._addLogEntry({ type: 'download-finish', wallTime: Date.now(), download: entry });
    return entry.outputFile;
  } finally {
    entry.finished = true;
  }
}
