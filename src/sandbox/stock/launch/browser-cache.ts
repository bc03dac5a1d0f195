import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { DEFAULT_PREBAKED_DIR } from '../../../shared/protocol/layout';
import { entriesOf, isProgram, remove } from '../../system/files';

export function prebakedDir(): string {
  return process.env.AGENTXIN_PLAYWRIGHT_PREBAKED || DEFAULT_PREBAKED_DIR;
}

/**
 * Playwright's download folders of this name in every known cache, newest revision first in each.
 */
export function downloadsNamed(name: string, ownCache: string): string[] {
  const userCache =
    process.platform === 'darwin'
      ? join(homedir(), 'Library/Caches')
      : process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
  const caches = [
    ownCache,
    join(prebakedDir(), 'browsers'),
    process.env.PLAYWRIGHT_BROWSERS_PATH ?? '',
    join(userCache, 'ms-playwright'),
  ];
  return caches.flatMap((cache) =>
    entriesOf(cache)
      .filter((path) => new RegExp(`^${name}-\\d+$`).test(basename(path)))
      .reverse(),
  );
}

const EXECUTABLES = ['chrome-headless-shell', 'headless_shell', 'chrome'];

function executablesIn(download: string): string[] {
  return entriesOf(download)
    .flatMap((folder) => EXECUTABLES.map((name) => join(folder, name)))
    .filter(isProgram);
}

export function downloadedBrowsers(kind: 'headless shell' | 'full', ownCache: string): string[] {
  return downloadsNamed(kind === 'full' ? 'chromium' : 'chromium_headless_shell', ownCache)
    .filter((path) => existsSync(join(path, 'INSTALLATION_COMPLETE')))
    .flatMap(executablesIn);
}

/** Playwright skips a download if its marker file exists, even when the executable is missing. */
export function removeEmptyDownloads(cache: string): void {
  const downloads = entriesOf(cache).filter((path) => basename(path).startsWith('chromium'));
  remove(...downloads.filter((path) => !executablesIn(path).length));
}
