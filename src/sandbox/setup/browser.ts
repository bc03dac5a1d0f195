import { join } from 'node:path';
import { diskFailureIn, Failure } from '../../shared/text/errors';
import type { Install } from '../../shared/protocol/setup';
import { inline, text } from '../../shared/text/text';
import { downloadedBrowsers, removeEmptyDownloads } from '../stock/launch/browser-cache';
import {
  downloadBrowser,
  HEADLESS_SHELL_ONLY,
  installSystemLibraries,
} from '../stock/launch/installer';
import { isProgram, programsOnPath } from '../system/files';
import type { CliPackage } from './cli-package';
import type { Setup } from './setup';
import { installSystemPackage, isRoot } from './system-packages';

type Probe = (install: Install) => Promise<Install>;

/**
 * Headless shells come first: they start three times faster, and do not throttle background tabs.
 */
function installedBrowsers(cache: string): string[] {
  return [
    ...downloadedBrowsers('headless shell', cache),
    ...programsOnPath('chromium-headless-shell', 'chrome-headless-shell'),
    ...downloadedBrowsers('full', cache),
    ...programsOnPath('chromium', 'chromium-browser', 'google-chrome-stable', 'google-chrome'),
  ];
}

/** Tries browsers until one launches, and collects the failures. */
class BrowserSearch {
  private readonly tried = new Set<string | undefined>();
  private readonly failures: Failure[] = [];
  private readonly cache: string;
  private mayAddLibraries = isRoot();

  constructor(
    private readonly setup: Setup,
    private readonly cli: CliPackage,
    private readonly probe: Probe,
  ) {
    this.cache = join(setup.store, 'browsers');
  }

  /** Test-launches the executable at this path, or the remote browser when there is no path. */
  async launch(browser: string | undefined): Promise<Install | undefined> {
    const { setup, cli } = this;
    this.tried.add(browser);
    setup.step('launch', `Test-launching ${browser ?? 'the remote browser'}`);
    try {
      return await this.probe({ ...cli, browser });
    } catch (error) {
      if (!(error instanceof Failure) || error.code.startsWith('DISK')) throw error;
      if (error.code !== 'LIBRARIES_MISSING' || !this.mayAddLibraries) {
        this.failures.push(error);
        return undefined;
      }
    }
    this.mayAddLibraries = false;
    setup.step('libraries', "Installing Chromium's system libraries");
    if (!(await installSystemPackage(setup, 'libraries')))
      await installSystemLibraries(cli.cliDir, setup);
    return this.launch(browser);
  }

  async launchInstalled(): Promise<Install | undefined> {
    for (const browser of installedBrowsers(this.cache)) {
      const install = this.tried.has(browser) ? undefined : await this.launch(browser);
      if (install) return install;
    }
    return undefined;
  }

  async launchDownloaded(): Promise<Install | undefined> {
    const { setup, cli, cache } = this;
    setup.step('browser', 'Downloading Chromium');
    removeEmptyDownloads(cache);
    const { exitCode, output, cause } = await downloadBrowser(cli.cliDir, HEADLESS_SHELL_ONLY, {
      place: setup,
      browsersDir: cache,
      cwd: setup.store,
      onProgress: (amount) => setup.progress(`Downloaded ${amount}`),
    });
    const install = await this.launchInstalled();
    if (exitCode !== 0) {
      const reason = text`The sandbox has no Chromium that works, and the download failed: ${inline(cause, { maxChars: 300 })}`;
      this.failures.push(diskFailureIn(output) ?? new Failure('DOWNLOAD_BLOCKED', reason));
    }
    return install;
  }

  async launchSystemPackage(): Promise<Install | undefined> {
    return (await installSystemPackage(this.setup, 'chromium'))
      ? this.launchInstalled()
      : undefined;
  }

  /**
   * The failure to report. If an installed browser was broken and no other could be obtained, the
   * second cause gives the code, and the message names both.
   */
  get failure(): Failure {
    const [first, ...later] = this.failures;
    if (!first)
      return new Failure('INSTALL_FAILED', text`The download finished but holds no Chromium.`);
    const mainFailure = later.find(({ code }) => code !== 'LAUNCH_FAILED');
    if (first.code !== 'LAUNCH_FAILED' || !mainFailure) return first;
    return new Failure(mainFailure.code, text`${mainFailure.cause} (Before that: ${first.cause})`);
  }
}

/**
 * Finds a Chromium that launches: the configured one if any; otherwise an installed one, a
 * download, or the system's package, in that order.
 */
export async function provideBrowser(
  setup: Setup,
  cli: CliPackage,
  probe: Probe,
): Promise<Install> {
  const { executablePath, remoteBrowser } = setup.settings;
  const search = new BrowserSearch(setup, cli, probe);
  let install: Install | undefined;
  if (remoteBrowser) {
    install = await search.launch(undefined);
  } else if (!executablePath) {
    install = await search.launchInstalled();
    install ??= await search.launchDownloaded();
    install ??= await search.launchSystemPackage();
  } else if (isProgram(executablePath)) {
    install = await search.launch(executablePath);
  } else {
    throw new Failure(
      'BROWSER_NOT_FOUND',
      text`executablePath is ${executablePath}, and the sandbox has no such program.`,
    );
  }
  if (!install) throw search.failure;
  return install;
}
