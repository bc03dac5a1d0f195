import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { BrowserContext, Page } from 'playwright-core';
import { valueOr } from '../system/waiting';

const FINISH_TIMEOUT_MS = 8_000;

/**
 * The path that a page's video will have once the page closes. A remote browser's is downloaded.
 */
async function videoOf(page: Page, directory: string): Promise<string[]> {
  const video = page.video();
  if (!video) return [];
  const fetched = join(directory, `video-${Date.now()}.webm`);
  try {
    return [await video.path()];
  } catch {
    await video.saveAs(fetched);
    return [fetched];
  }
}

/** The videos recorded by the `recordVideo` option, one for each page. */
export class Videos {
  private readonly paths: Promise<string[]>[] = [];

  constructor(
    private readonly context: BrowserContext,
    directory: string,
  ) {
    const track = (page: Page): void => {
      this.paths.push(videoOf(page, directory).catch(() => []));
    };
    context.on('page', track);
    context.pages().forEach(track);
  }

  /** Closes the pages, since a video is complete only then. */
  async finish(): Promise<string[]> {
    const closing = Promise.allSettled(this.context.pages().map((page) => page.close()));
    await valueOr([], FINISH_TIMEOUT_MS, closing);
    const paths = await valueOr([], FINISH_TIMEOUT_MS, Promise.all(this.paths));
    return paths.flat().filter((path) => existsSync(path));
  }
}
