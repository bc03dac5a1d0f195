import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { BrowserContext, Cookie } from 'playwright-core';
import { readJson, writePrivateJson } from '../../system/files';

const CHROMIUM_COOKIE_FILES = ['Default/Cookies', 'Default/Network/Cookies'];
/** Chromium writes its own file up to this long after a change. */
const FLUSH_DELAY_MS = 60_000;

/** Chromium may exit before it has written a profile's latest cookies, so we keep a copy of our own. */
export class ProfileCookies {
  private readonly lastCopy: Cookie[] | undefined;

  /** Make it before the browser starts, while the profile is as its last user left it. */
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

  /** A cookie without an expiry date ends when its browser is closed. */
  save(cookies: Cookie[]): void {
    writePrivateJson(
      this.copyFile,
      cookies.filter(({ expires }) => expires > 0),
    );
  }

  /** Replaces the profile's cookies, so that one which was deleted stays deleted. */
  async restore(context: BrowserContext, cookies = this.lastCopy): Promise<void> {
    if (!cookies) return;
    await context.clearCookies();
    await context.addCookies(cookies);
  }
}
