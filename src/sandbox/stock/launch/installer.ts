/** Runs stock's installers, and parses their output. */
import { networkEnv, type NetworkPlace } from '../../session/network-env';
import { run, type ProgramResult } from '../../system/run';
import { coreFile, stockClient } from './cli-files';
import { plainError } from '../runtime/errors';

const INSTALL_TIMEOUT_MS = 900_000;

export interface DownloadOptions {
  browsersDir: string;
  place: NetworkPlace;
  cwd?: string;
  onProgress?: (amount: string) => void;
}

export interface BrowserDownload extends ProgramResult {
  /** Why the download failed, in one line. */
  cause: string;
  /** The download itself began, so the arguments were accepted. */
  reachedDownload: boolean;
}

export const HEADLESS_SHELL_ONLY = ['chromium', '--only-shell'];

export async function downloadBrowser(
  cliDir: string,
  args: string[],
  { browsersDir, place, cwd, onProgress }: DownloadOptions,
): Promise<BrowserDownload> {
  const downloadHost = place.settings.browserDownloadHost;
  const result = await run(process.execPath, [stockClient(cliDir), 'install-browser', ...args], {
    timeoutMs: INSTALL_TIMEOUT_MS,
    cwd,
    env: {
      ...networkEnv(place),
      ...(downloadHost && { PLAYWRIGHT_DOWNLOAD_HOST: downloadHost }),
      PLAYWRIGHT_BROWSERS_PATH: browsersDir,
      // Keep browsers that this version considers unused: another version here may need them.
      PLAYWRIGHT_SKIP_BROWSER_GC: '1',
      NO_UPDATE_NOTIFIER: '1',
    },
    onOutput: (chunk) =>
      chunk.match(/\d+0% of [\d.]+ \w+/g)?.forEach((amount) => onProgress?.(amount)),
  });
  const output = plainError(result.output);
  const errorLine = /Error: (.*)/.exec(output)?.[1] ?? /.*(error|invalid).*/i.exec(output)?.[0];
  return {
    ...result,
    cause: errorLine ?? 'it did not finish',
    reachedDownload: /download/i.test(output),
  };
}

export async function installSystemLibraries(cliDir: string, place: NetworkPlace): Promise<void> {
  const argv = [coreFile(cliDir, 'cli.js'), 'install-deps', 'chromium'];
  await run(process.execPath, argv, { timeoutMs: INSTALL_TIMEOUT_MS, env: networkEnv(place) });
}
