import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { diskFailure, Failure } from '../../contract/errors';
import type { Install } from '../../contract/setup';
import { coreFile, stockClient } from '../session/cli-files';
import { downloadsNamed } from '../session/downloads';
import { entriesOf, isProgram, programsOnPath, remove } from '../system/files';
import { run } from '../system/run';
import type { CliPackage } from './cli-package';
import type { Job } from './job';
import { downloadEnv, networkEnv } from './network-env';
import { installSystemPackage, isRoot } from './system-packages';

/** Launches a browser for real, and resolves to why the fast path cannot be used, if it cannot. */
type Probe = (install: Install) => Promise<string | undefined>;

const EXECUTABLES = ['chrome-headless-shell', 'headless_shell', 'chrome'];

function executablesIn(download: string): string[] {
  return entriesOf(download)
    .flatMap((folder) => EXECUTABLES.map((name) => join(folder, name)))
    .filter(isProgram);
}

/** Headless shells come first: they start three times faster, and draw background tabs at full speed. */
function browsersPresent(cache: string): string[] {
  const downloaded = (name: string): string[] =>
    downloadsNamed(name, cache)
      .filter((path) => existsSync(join(path, 'INSTALLATION_COMPLETE')))
      .flatMap(executablesIn);
  return [
    ...downloaded('chromium_headless_shell'),
    ...programsOnPath('chromium-headless-shell', 'chrome-headless-shell'),
    ...downloaded('chromium'),
    ...programsOnPath('chromium', 'chromium-browser', 'google-chrome-stable', 'google-chrome'),
  ];
}

async function download(
  job: Job,
  { cliDir }: CliPackage,
  cache: string,
): Promise<Failure | undefined> {
  job.step('browser', 'Downloading Chromium');
  // Playwright skips a download whose marker is there, even when the browser is not.
  remove(
    ...entriesOf(cache).filter(
      (path) => basename(path).startsWith('chromium') && !executablesIn(path).length,
    ),
  );
  const onOutput = (chunk: string): void =>
    chunk.match(/\d+0% of [\d.]+ \w+/g)?.forEach((text) => job.progress(`Downloaded ${text}`));
  const argv = [stockClient(cliDir), 'install-browser', 'chromium', '--only-shell'];
  const { exitCode, output } = await run(process.execPath, argv, {
    timeoutMs: 900_000,
    cwd: job.store,
    env: downloadEnv(job.settings, cache),
    onOutput,
  });
  if (exitCode === 0) return undefined;
  const cause = /Error: (.*)/.exec(output)?.[1].slice(0, 300) ?? 'it did not finish';
  return (
    diskFailure(output) ??
    new Failure(
      'DOWNLOAD_BLOCKED',
      `The sandbox has no Chromium that works, and the download failed: ${cause}`,
    )
  );
}

async function addLibraries(job: Job, { cliDir }: CliPackage): Promise<void> {
  job.step('libraries', "Installing Chromium's system libraries");
  await run(process.execPath, [coreFile(cliDir, 'cli.js'), 'install-deps', 'chromium'], {
    timeoutMs: 900_000,
    env: networkEnv(job.settings),
  });
}

/** Gets a Chromium that launches: the admin's, else one that is here, else a download, else the system's package. */
export async function provideBrowser(job: Job, cli: CliPackage, probe: Probe): Promise<Install> {
  const { executablePath, remoteBrowser } = job.settings;
  const cache = join(job.store, 'browsers');
  const tried = new Set<string | undefined>();
  const failures: Failure[] = [];
  let mayAddLibraries = isRoot();

  const launch = async (browser: string | undefined): Promise<Install | undefined> => {
    tried.add(browser);
    job.step('launch', `Test-launching ${browser ?? 'the remote browser'}`);
    try {
      return { ...cli, browser, fallbackReason: await probe({ ...cli, browser }) };
    } catch (error) {
      if (!(error instanceof Failure) || error.code.startsWith('DISK')) throw error;
      if (error.code !== 'LIBRARIES_MISSING' || !mayAddLibraries) return void failures.push(error);
      mayAddLibraries = false;
      await addLibraries(job, cli);
      return launch(browser);
    }
  };
  const launchAny = async (): Promise<Install | undefined> => {
    for (const browser of browsersPresent(cache)) {
      const install = tried.has(browser) ? undefined : await launch(browser);
      if (install) return install;
    }
    return undefined;
  };

  let install: Install | undefined;
  if (remoteBrowser) install = await launch(undefined);
  else if (!executablePath) {
    install = await launchAny();
    if (!install) {
      const failure = await download(job, cli, cache);
      install = await launchAny();
      if (failure) failures.push(failure);
    }
    if (!install && (await installSystemPackage(job, 'chromium'))) install = await launchAny();
  } else if (isProgram(executablePath)) install = await launch(executablePath);
  else
    failures.push(
      new Failure(
        'BROWSER_NOT_FOUND',
        `executablePath is ${executablePath}, and the sandbox has no such program.`,
      ),
    );
  if (install) return install;
  const [first, ...later] = failures;
  if (!first) throw new Failure('INSTALL_FAILED', 'The download finished but holds no Chromium.');
  // A browser that is here but broken matters less than why no other could be had, yet the admin needs both.
  const decisive =
    first.code === 'LAUNCH_FAILED' ? later.find(({ code }) => code !== 'LAUNCH_FAILED') : undefined;
  throw decisive
    ? new Failure(decisive.code, `${decisive.reason} (Before that: ${first.reason})`)
    : first;
}
