import { mkdirSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { DEFAULT_PREBAKED_DIR, type Layout } from '../../contract/layout';
import { coreFile } from './deployment';
import { entriesOf, isProgram, programsOnPath, readJson, remove } from './files';

export function prebakedDir(): string {
  return process.env.AGENTXIN_PLAYWRIGHT_PREBAKED || DEFAULT_PREBAKED_DIR;
}

/** What Playwright has downloaded, anywhere that it may be, newest revision first. */
export function downloadsNamed(name: string, ownCache: string): string[] {
  const userCache =
    process.platform === 'darwin' ? join(homedir(), 'Library/Caches') : process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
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

export function findFfmpeg(ownCache: string): string | undefined {
  const downloaded = downloadsNamed('ffmpeg', ownCache)
    .flatMap(entriesOf)
    .filter((path) => basename(path).startsWith('ffmpeg-'));
  return [...downloaded, ...programsOnPath('ffmpeg')].find(isProgram);
}

/** Playwright looks for ffmpeg in one place only, so any other is linked there. False when there is none. */
export function linkFfmpeg(layout: Layout, cliDir: string): boolean {
  const { browsers = [] } = readJson<{ browsers: { name: string; revision: string }[] }>(coreFile(cliDir, 'browsers.json')) ?? {};
  const revision = browsers.find(({ name }) => name === 'ffmpeg')?.revision;
  const expected = join(layout.browsers, `ffmpeg-${revision}`, process.platform === 'darwin' ? 'ffmpeg-mac' : 'ffmpeg-linux');
  const found = isProgram(expected) ? undefined : findFfmpeg(layout.browsers);
  try {
    if (found) {
      mkdirSync(dirname(expected), { recursive: true });
      remove(expected);
      symlinkSync(found, expected);
    }
  } catch {
    // Another browser is linking it at the same moment.
  }
  return isProgram(expected);
}
