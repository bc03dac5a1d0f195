import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { BrowserContext, Cookie } from 'playwright-core';
import { readJson, writePrivateJson } from '../../system/files';

const CHROMIUM_COOKIE_FILES = ['Default/Cookies', 'Default/Network/Cookies'];
/** Chromium may write its cookie file up to this long after a change. */
const FLUSH_DELAY_MS = 60_000;

/** Chromium may exit before flushing a profile's latest cookies, so we keep our own copy. */
export class ProfileCookies {
  private readonly lastCopy: Cookie[] | undefined;

  /** Construct this before the browser starts, since starting changes the profile's files. */
  constructor(
    private readonly copyFile: string,
    profileDir: string,
  ) {
    const changedAt = (file: string): number =>
      statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    const profileChangedAt = Math.max(
      ...CHROMIUM_COOKIE_FILES.map((name) => changedAt(join(profileDir, name))),
    );
    const wasUsedElsewhere = profileChangedAt > changedAt(copyFile) + FLUSH_DELAY_MS;
    this.lastCopy = existsSync(profileDir) && !wasUsedElsewhere ? readJson(copyFile) : undefined;
  }

  /** Skips session cookies, which end when the browser closes. */
  save(cookies: Cookie[]): void {
    writePrivateJson(
      this.copyFile,
      cookies.filter(({ expires }) => expires > 0),
    );
  }

  /** Replaces the profile's cookies, so that a deleted cookie stays deleted. */
  async restore(context: BrowserContext, cookies = this.lastCopy): Promise<void> {
    if (!cookies) return;
    await context.clearCookies();
    await context.addCookies(cookies);
  }
}
