import type { Locator, Page } from 'playwright-core';
import type { Redact } from '../../contract/redact';
import { hasFilledField, maskJson, maskYaml } from '../snapshot/passwords';
import { within } from '../system/waiting';
import type { Tab } from './tab';

interface SnapshotOptions {
  mode?: string;
  depth?: number;
  boxes?: boolean;
  timeout?: number;
}

type Snapshotter = (this: Page | Locator, options?: SnapshotOptions) => Promise<unknown>;

/** Playwright's 30 s is too little for tens of thousands of rows. The command's own deadline still holds. */
const SNAPSHOT_TIMEOUT_MS = 120_000;

async function passwordsOn(page: Page): Promise<string[]> {
  const read = page.frames().map((frame) => {
    const values = frame
      .evaluate(() => {
        const inside = (root: Document | ShadowRoot): string[] => [
          ...[...root.querySelectorAll<HTMLInputElement>('input[type=password]')].map(
            ({ value }) => value,
          ),
          ...[...root.querySelectorAll('*')].flatMap(({ shadowRoot }) =>
            shadowRoot ? inside(shadowRoot) : [],
          ),
        ];
        return inside(document);
      })
      .catch(() => []);
    return frame === page.mainFrame() ? values : frame.url() ? within(2_000, values) : [];
  });
  return (await Promise.all(read)).flatMap((values) => values ?? []);
}

/**
 * Every snapshot, whoever takes it, has its passwords and secrets masked before anything can cut or save it.
 * The tab hears of each whole one, so that a command needs only one.
 */
export function hookSnapshots(
  sample: Page,
  redact: Redact,
  tabOf: (page: Page) => Tab | undefined,
): void {
  for (const owner of [sample, sample.locator('html')]) {
    const prototype = Object.getPrototypeOf(owner) as Record<string, Snapshotter>;
    for (const method of ['ariaSnapshot', 'ariaSnapshotJSON']) {
      const original = prototype[method];
      prototype[method] = async function (options = {}) {
        const page = 'page' in this ? this.page() : this;
        const tab = tabOf(page);
        if (tab?.skipsSnapshot) return '# The page is too large for an automatic snapshot.';
        const snapshot = await original.call(this, { timeout: SNAPSHOT_TIMEOUT_MS, ...options });
        const passwords = hasFilledField(snapshot) ? await passwordsOn(page) : [];
        // A snapshot of one element makes Playwright forget every ref outside it.
        if (page !== this && options.mode === 'ai' && !tab?.isHuge)
          await page.ariaSnapshot({ mode: 'ai' });
        if (typeof snapshot !== 'string') {
          maskJson([snapshot as object].flat(), passwords);
          return snapshot;
        }
        const masked = redact(maskYaml(snapshot, passwords));
        if (page === this && options.mode === 'ai' && !options.depth && !options.boxes)
          tab?.noteSnapshot(masked);
        return masked;
      };
    }
  }
}
