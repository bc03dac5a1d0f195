import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { DEFAULT_PREBAKED_DIR } from '../../contract/layout';
import { entriesOf } from '../system/files';

export function prebakedDir(): string {
  return process.env.AGENTXIN_PLAYWRIGHT_PREBAKED || DEFAULT_PREBAKED_DIR;
}

/** What Playwright has downloaded, anywhere that it may be, newest revision first. */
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
