/** A tab's session storage, which Playwright neither saves nor restores. */

import type { Page } from 'playwright-core';
import { originOf } from '../../command/urls';
import { setSessionStorageInPage } from '../../in-page/snippets';
import { evaluateIsolated } from '../../stock/runtime/evaluate';
import type { LocalStorageEntry } from './origin-storage';

export type EntriesByOrigin = Record<string, LocalStorageEntry[]>;

export class TabSessionStorage {
  /** As last read, or as it will be set when the tab reaches the origin. */
  entries: EntriesByOrigin = {};
  private readonly initScripts = new Map<string, { dispose(): Promise<void> }>();

  /**
   * Sets the entries now if the tab is on that origin. Otherwise sets them once, in its first
   * document there, before the page's scripts run.
   */
  async preload(page: Page, origin: string, entries: LocalStorageEntry[]): Promise<void> {
    this.entries[origin] = entries;
    await this.initScripts
      .get(origin)
      ?.dispose()
      .catch(() => undefined);
    if (originOf(page.url()) === origin)
      return evaluateIsolated(page.mainFrame(), setSessionStorageInPage, { origin, entries });
    if (!entries.length) return;
    const script = await page.addInitScript(setSessionStorageInPage, { origin, entries });
    this.initScripts.set(origin, script);
    const endOnArrival = (): void => {
      if (originOf(page.url()) !== origin) return;
      page.off('domcontentloaded', endOnArrival);
      script.dispose().catch(() => undefined);
    };
    page.on('domcontentloaded', endOnArrival);
  }

  async preloadAll(page: Page, entries: EntriesByOrigin): Promise<void> {
    for (const [origin, each] of Object.entries(entries)) await this.preload(page, origin, each);
  }
}
