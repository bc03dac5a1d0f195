import type { Download, Page } from 'playwright-core';
import { diskFailureOf } from '../../shared/text/errors';
import { quoted, text, type Wording } from '../../shared/text/text';
import type { Stock } from '../stock/runtime/boot';
import { saveDownload } from '../stock/runtime/save-download';
import { deadlineMs } from '../system/deadlines';
import { htmlProblemOf } from './html-download';
import type { Tab } from './tabs/tab';
import { Tabs } from './tabs/tabs';

const MAX_ENTRIES = 100;
const MAX_RECENT = 3;

export interface DownloadEntry {
  name: string;
  state: 'running' | 'saved' | 'failed';
  /** The tab that started the download, and that tab's opener. */
  tab?: Tab;
  opener?: Tab;
  endedAt?: number;
  file?: string;
  /** Why there is no file, or why the file is not what its name says. */
  problem?: Wording;
}

/** Saves the downloads of every tab, and knows which are in progress. */
export class Downloads {
  /** When the latest download ended. */
  endedAt = 0;
  /** Oldest first. */
  entries: DownloadEntry[] = [];
  private readonly files = new WeakMap<Download, Promise<string | undefined>>();
  private readonly startTimes = new Map<Download, number>();

  constructor(
    private readonly stock: Stock,
    private readonly tabs: Tabs,
    private readonly isOverCdp: boolean,
  ) {
    const { context } = stock;
    const watch = (page: Page): unknown =>
      page.on('download', (download) => this.files.set(download, this.track(download)));
    context.on('page', watch);
    context.pages().forEach(watch);
  }

  /** True while a download runs, up to a deadline, so a stalled one cannot block hibernation. */
  get areWorthWaitingFor(): boolean {
    return [...this.startTimes.values()].some(
      (started) => Date.now() - started < deadlineMs('DOWNLOAD'),
    );
  }

  /** The latest few downloads, for the live view. */
  get recent(): DownloadEntry[] {
    return this.entries.slice(-MAX_RECENT);
  }

  get names(): string[] {
    return [...this.startTimes.keys()].map((download) => download.suggestedFilename());
  }

  /** Resolves to the saved file, or to undefined if the download fails. */
  async fileOf(download: Download): Promise<string | undefined> {
    return this.files.get(download);
  }

  private async causeOfFailure(download: Download): Promise<Wording> {
    const hasEnded = (await download.failure().catch(() => 'unknown')) === null;
    if (!hasEnded || !this.isOverCdp) return text`It broke off before its end.`;
    return text`The remote browser has it on its own disk, which CDP cannot reach. Tell the user; an admin can use the pool's file service, or a Playwright server.`;
  }

  private async track(download: Download): Promise<string | undefined> {
    const page = download.page();
    const tab = this.tabs.of(page);
    // A popup that was opened only for this download would stay blank, so it is closed below.
    const opener =
      tab?.isUntold && ['about:blank', download.url()].includes(page.url())
        ? tab.opener
        : undefined;
    if (tab && opener) tab.isUntold = false;
    this.startTimes.set(download, Date.now());
    const name = download.suggestedFilename();
    const entry: DownloadEntry = { name, state: 'running', tab, opener: tab?.opener };
    this.entries = [...this.entries, entry].slice(-MAX_ENTRIES);
    try {
      entry.file = await saveDownload(this.stock, download, opener?.page ?? page);
      entry.problem = htmlProblemOf(entry.file, name);
    } catch (error) {
      const cause = diskFailureOf(error)?.text ?? (await this.causeOfFailure(download));
      entry.problem = text`The download of ${quoted(name, { maxChars: 100 })} failed, and there is no file. ${cause}`;
    }
    if (entry.problem) (opener ?? tab)?.pendingNotes.push(entry.problem);
    entry.state = entry.file ? 'saved' : 'failed';
    this.startTimes.delete(download);
    this.endedAt = Date.now();
    entry.endedAt = this.endedAt;
    if (opener) await page.close().catch(() => undefined);
    return entry.file;
  }
}
