import { mkdirSync, symlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Layout } from '../../../shared/protocol/layout';
import { entriesOf, isProgram, programsOnPath, readJson, remove } from '../../system/files';
import { coreFile } from './cli-files';
import { downloadsNamed } from './browser-cache';

export function findFfmpeg(ownCache: string): string | undefined {
  const downloaded = downloadsNamed('ffmpeg', ownCache)
    .flatMap(entriesOf)
    .filter((path) => basename(path).startsWith('ffmpeg-'));
  return [...downloaded, ...programsOnPath('ffmpeg')].find(isProgram);
}

/**
 * Playwright looks for ffmpeg at one path only, so link any copy there. False when there is none.
 */
export function linkFfmpeg(layout: Layout, cliDir: string): boolean {
  const { browsers = [] } =
    readJson<{ browsers: { name: string; revision: string }[] }>(
      coreFile(cliDir, 'browsers.json'),
    ) ?? {};
  const revision = browsers.find(({ name }) => name === 'ffmpeg')?.revision;
  const expected = join(
    layout.browsers,
    `ffmpeg-${revision}`,
    process.platform === 'darwin' ? 'ffmpeg-mac' : 'ffmpeg-linux',
  );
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
