import { join } from 'node:path';
import type { Page } from 'playwright-core';

/** Where a page's video will be once the page has closed. A remote browser's must be fetched. */
export function videoOf(page: Page, directory: string): Promise<string | undefined> {
  const video = page.video();
  const fetched = join(directory, `video-${Date.now()}.webm`);
  return video
    ? video.path().catch(() =>
        video.saveAs(fetched).then(
          () => fetched,
          () => undefined,
        ),
      )
    : Promise.resolve(undefined);
}
