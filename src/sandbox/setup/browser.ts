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

/** Headless shells come first: they start three times faster, and draw background tabs at full speed. */
function browsersPresent(cache: string): string[] {
  return [
    ...downloadedBrowsers('headless shell', cache),
    ...programsOnPath('chromium-headless-shell', 'chrome-headless-shell'),
    ...downloadedBrowsers('full', cache),
    ...programsOnPath('chromium', 'chromium-browser', 'google-chrome-stable', 'google-chrome'),
  ];
}

/** Tries browsers until one launches, and remembers why the others did not. */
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

  /** Without a path, it is the remote browser. */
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

  async launchOnePresent(): Promise<Install | undefined> {
    for (const browser of browsersPresent(this.cache)) {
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
    const install = await this.launchOnePresent();
    if (exitCode !== 0) {
      const reason = text`The sandbox has no Chromium that works, and the download failed: ${inline(cause, { maxChars: 300 })}`;
      this.failures.push(diskFailureIn(output) ?? new Failure('DOWNLOAD_BLOCKED', reason));
    }
    return install;
  }

  async launchSystemPackage(): Promise<Install | undefined> {
    return (await installSystemPackage(this.setup, 'chromium'))
      ? this.launchOnePresent()
      : undefined;
  }

  /** A browser that is here but broken matters less than why no other could be had, yet the admin needs both. */
  get failure(): Failure {
    const [first, ...later] = this.failures;
    if (!first)
      return new Failure('INSTALL_FAILED', text`The download finished but holds no Chromium.`);
    const decisive = later.find(({ code }) => code !== 'LAUNCH_FAILED');
    if (first.code !== 'LAUNCH_FAILED' || !decisive) return first;
    return new Failure(decisive.code, text`${decisive.cause} (Before that: ${first.cause})`);
  }
}

/** Gets a Chromium that launches: the admin's, else one that is here, else a download, else the system's package. */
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
    install = await search.launchOnePresent();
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
