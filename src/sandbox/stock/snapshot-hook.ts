import type { Locator, Page } from 'playwright-core';

export interface SnapshotOptions {
  mode?: string;
  timeout?: number;
}

/** YAML text, or the same tree as JSON. */
export type RawSnapshot = string | object;

export type AfterSnapshot = (
  snapshot: RawSnapshot,
  taken: { page: Page; forgotOtherRefs: boolean },
) => Promise<RawSnapshot>;

type TakeSnapshot = (this: Page | Locator, options?: SnapshotOptions) => Promise<RawSnapshot>;

/** Playwright's 30 s is too little for tens of thousands of rows. The command's own deadline still holds. */
const SNAPSHOT_TIMEOUT_MS = 120_000;

/** Passes every snapshot through `after`, whoever takes it. `sample` is any page. */
export function hookSnapshots(sample: Page, after: AfterSnapshot): void {
  for (const owner of [sample, sample.locator('html')]) {
    const prototype = Object.getPrototypeOf(owner) as Record<string, TakeSnapshot>;
    for (const method of ['ariaSnapshot', 'ariaSnapshotJSON']) {
      const original = prototype[method];
      prototype[method] = async function (options = {}) {
        const page = 'page' in this ? this.page() : this;
        const snapshot = await original.call(this, { timeout: SNAPSHOT_TIMEOUT_MS, ...options });
        // A snapshot of one element makes Playwright forget every ref outside it.
        return after(snapshot, { page, forgotOtherRefs: page !== this && options.mode === 'ai' });
      };
    }
  }
}
