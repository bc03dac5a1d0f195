/**
 * Reads and writes origins' storage through a blank page of our own, so that a frozen tab cannot
 * block it.
 */
import type { Page } from 'playwright-core';
import { quoted, text, type Wording } from '../../../shared/text/text';
import type { Batch, DatabaseSchema, IndexedDbCopier } from '../../in-page/protocol/watcher';
import { callCopierInPage, databasesInPage, localStorageInPage } from '../../in-page/snippets';
import { TIMED_OUT, within } from '../../system/waiting';

/** Limits for one browser, as documented in docs/guarantees.md. */
const MAX_CHARS = 64 * 1024 * 1024;
const MAX_RECORDS = 250_000;
const VISIT_TIMEOUT_MS = 5_000;

export interface LocalStorageEntry {
  name: string;
  value: string;
}

export interface SavedDatabase extends DatabaseSchema {
  origin: string;
  batches: Batch[];
}

class TooLargeError extends Error {}

export class OriginStorage {
  /** The databases that were left out, and why. */
  readonly losses: Wording[] = [];
  private chars = 0;
  private records = 0;

  private constructor(
    private readonly page: Page,
    private readonly endsAt: number,
    private readonly maxChars: number,
  ) {}

  /**
   * Takes over `page`, which then makes no network requests. Work left after `timeoutMs` is
   * skipped.
   */
  static async on(
    page: Page,
    copierScript: string,
    timeoutMs: number,
    maxChars = MAX_CHARS,
  ): Promise<OriginStorage> {
    await page.route('**/*', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
    await page.addInitScript(copierScript);
    const devtools = await page
      .context()
      .newCDPSession(page)
      .catch(() => undefined);
    await devtools?.send('Network.enable');
    await devtools?.send('Network.setBypassServiceWorker', { bypass: true });
    return new OriginStorage(page, Date.now() + timeoutMs, maxChars);
  }

  /** Undefined for an origin that cannot be visited, as when the policy forbids it. */
  async readOrigin(
    origin: string,
  ): Promise<{ localStorage: LocalStorageEntry[]; databases: string[] } | undefined> {
    const read = async (): ReturnType<OriginStorage['readOrigin']> => {
      await this.visit(origin);
      const { localStorage } = await this.page.evaluate(localStorageInPage);
      return { localStorage, databases: await this.page.evaluate(databasesInPage) };
    };
    return this.inTime(read()).catch(() => undefined);
  }

  /** A database is saved whole or not at all, since a partial copy would look complete. */
  async readDatabase(origin: string, name: string): Promise<SavedDatabase | undefined> {
    const { chars, records } = this;
    try {
      await this.visit(origin);
      const schema = await this.call('open', name);
      const batches: Batch[] = [];
      for (const store of schema.stores) batches.push(...(await this.readStore(store.name)));
      return { ...schema, origin, batches };
    } catch (error) {
      Object.assign(this, { chars, records });
      const why =
        error instanceof TooLargeError
          ? text`a browser keeps at most ${MAX_CHARS / 1024 / 1024} MB and ${MAX_RECORDS} records`
          : text`it could not be copied`;
      this.noteLoss(origin, name, why);
      return undefined;
    }
  }

  async writeDatabase({ origin, batches, ...schema }: SavedDatabase): Promise<void> {
    try {
      await this.visit(origin);
      await this.call('create', schema);
      for (const batch of batches) await this.call('write', batch);
    } catch {
      this.noteLoss(origin, schema.name, text`it could not be restored`);
      await within(VISIT_TIMEOUT_MS, this.evaluate('remove', schema.name)).catch(() => undefined);
    }
  }

  private noteLoss(origin: string, name: string, why: Wording): void {
    this.losses.push(
      text`The IndexedDB ${quoted(name, { maxChars: 80 })} of ${origin} was not kept: ${why}.`,
    );
  }

  private async readStore(store: string): Promise<Batch[]> {
    const batches: Batch[] = [];
    for (;;) {
      const batch = await this.call('read', {
        store,
        fromStart: !batches.length,
        maxChars: this.maxChars - this.chars,
      });
      if (batch === 'no more') return batches;
      if (batch === 'too large' || this.records + batch.count > MAX_RECORDS)
        throw new TooLargeError();
      this.records += batch.count;
      this.chars += batch.blobs.reduce((sum, blob) => sum + blob.length, batch.records.length);
      batches.push(batch);
    }
  }

  private async visit(origin: string): Promise<void> {
    if (this.page.url() !== `${origin}/`)
      await this.page.goto(origin, { timeout: VISIT_TIMEOUT_MS });
  }

  private async inTime<T>(work: Promise<T>): Promise<T> {
    const result = await within(this.endsAt - Date.now(), work);
    if (result === TIMED_OUT) throw new Error('There is no time left to copy storage.');
    return result;
  }

  private evaluate(method: keyof IndexedDbCopier, argument: unknown): Promise<unknown> {
    return this.page.evaluate(callCopierInPage, [method, argument] as [typeof method, unknown]);
  }

  private call<Method extends keyof IndexedDbCopier>(
    method: Method,
    argument: Parameters<IndexedDbCopier[Method]>[0],
  ): ReturnType<IndexedDbCopier[Method]> {
    return this.inTime(this.evaluate(method, argument)) as ReturnType<IndexedDbCopier[Method]>;
  }
}
