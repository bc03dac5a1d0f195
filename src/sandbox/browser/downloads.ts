import type { BrowserContext, Download, Page } from 'playwright-core';
import { deadlineMs } from '../system/deadlines';

/** The downloads in progress, in any tab. */
export class Downloads {
  /** When the latest one ended. */
  endedAt = 0;
  private readonly startTimes = new Map<Download, number>();

  constructor(context: BrowserContext) {
    const watch = (page: Page): unknown => page.on('download', (download) => this.track(download));
    context.on('page', watch);
    context.pages().forEach(watch);
  }

  /** A download that never ends must not keep a browser awake for good. */
  get areWorthWaitingFor(): boolean {
    return [...this.startTimes.values()].some(
      (started) => Date.now() - started < deadlineMs('DOWNLOAD'),
    );
  }

  get names(): string[] {
    return [...this.startTimes.keys()].map((download) => download.suggestedFilename());
  }

  private async track(download: Download): Promise<void> {
    this.startTimes.set(download, Date.now());
    await download.failure().catch(() => undefined);
    this.startTimes.delete(download);
    this.endedAt = Date.now();
  }
}
