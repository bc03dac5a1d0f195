import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type ErrorCode, REMEDIES } from '../../shared/text/error-codes';
import { Failure, toFailure } from '../../shared/text/errors';
import { Layout } from '../../shared/protocol/layout';
import type { Mask } from '../../shared/secrets/mask';
import { isGuarded } from '../../shared/protocol/settings';
import type { Check, Install } from '../../shared/protocol/setup';
import type { Deployment, Place } from '../session/deployment';
import { findFfmpeg } from '../stock/launch/ffmpeg';
import { remove, temporaryName, writeAtomic } from '../system/files';
import { run } from '../system/run';
import { makeScratch } from '../system/scratch';
import { npm, npmFailure } from './npm';
import { probe } from './probe';

/** Runs one check. It passes with the detail that `test` returns, or fails with what it throws. */
type Checker = (name: string, code: ErrorCode, test: () => Promise<string>) => Promise<Check>;

function checkerFor(mask: Mask): Checker {
  return async (name, code, test) => {
    try {
      return { name, status: 'ok', detail: await test() };
    } catch (error) {
      const failure = toFailure(error, code);
      const detail = `[${failure.code}] ${failure.reason(mask)}`;
      return { name, status: 'fail', detail, remedy: REMEDIES[failure.code] };
    }
  };
}

function optionalCheck(
  name: string,
  found: string | undefined,
  without: string,
  remedy: string,
): Check {
  return found
    ? { name, status: 'ok', detail: found }
    : { name, status: 'warn', detail: without, remedy };
}

async function inScratch<T>(
  { workspace }: Place,
  use: (directory: string) => Promise<T>,
): Promise<T> {
  const directory = makeScratch(workspace);
  return use(directory).finally(() => remove(directory));
}

async function sockets(directory: string): Promise<string> {
  const servers = [
    createServer().listen(join(directory, 'doctor.sock')),
    createServer().listen(0, '127.0.0.1'),
  ];
  try {
    await Promise.all(servers.map((server) => once(server, 'listening')));
    const client = connect((servers[1].address() as AddressInfo).port, '127.0.0.1');
    await once(client, 'connect');
    client.destroy();
    return 'Unix sockets and loopback TCP work';
  } finally {
    servers.forEach((server) => server.close().unref());
  }
}

export async function cjkFont(): Promise<string | undefined> {
  const { exitCode, output } = await run('fc-list', [':lang=zh', 'family'], { timeoutMs: 20_000 });
  if (exitCode === 0) return output.split(/[\n,]/)[0] || undefined;
  const files = await run('find', ['/usr/share/fonts', '/usr/local/share/fonts', '-type', 'f'], {
    timeoutMs: 20_000,
  });
  return files.output.split('\n').find((file) => /^\/.*(cjk|wqy|sourcehan)/i.test(file));
}

function sandboxCheck({ isSandboxed }: Install): Check {
  return optionalCheck(
    "Chromium's sandbox",
    isSandboxed ? 'on' : undefined,
    'off, since it cannot start here',
    'Run the sandbox as a user other than root, and let it make user namespaces.',
  );
}

async function browserChecks(deployment: Deployment, check: Checker): Promise<Check[]> {
  const { install, settings } = deployment;
  let fallbackReason: string | undefined;
  let lacksLibraries = false;
  const launch = await check('launch', 'LAUNCH_FAILED', async () => {
    ({ fallbackReason } = await probe(deployment).catch((error: unknown) => {
      lacksLibraries = error instanceof Failure && error.code === 'LIBRARIES_MISSING';
      throw error;
    }));
    return `${install.browser ?? 'the remote browser'} opened a page`;
  });
  if (launch.status !== 'ok') return [lacksLibraries ? { ...launch, name: 'libraries' } : launch];
  const fastPath = optionalCheck(
    'fast path',
    fallbackReason ? undefined : `@playwright/cli ${install.cliVersion}`,
    fallbackReason ?? '',
    REMEDIES.FAST_PATH_REQUIRED,
  );
  return [
    launch,
    { name: 'libraries', status: 'ok', detail: 'the browser found all that it needs' },
    ...(install.browser ? [sandboxCheck(install)] : []),
    fallbackReason && isGuarded(settings) ? { ...fastPath, status: 'fail' } : fastPath,
  ];
}

/** Runs the checks of `doctor`. Without an install, the browser checks are skipped. */
export async function diagnose(
  place: Place,
  install: Install | undefined,
  mask: Mask,
): Promise<Check[]> {
  const check = checkerFor(mask);
  const { settings } = place;
  const layout = new Layout(place.workspace);
  const writable = async (): Promise<string> => {
    const directories = [layout.root, settings.skillsDir, place.stateDir, tmpdir()];
    for (const file of directories.map((directory) => temporaryName(join(directory, 'doctor')))) {
      writeAtomic(file, 'x');
      remove(file);
    }
    return directories.join(', ');
  };
  const registry = async (cache: string): Promise<string> => {
    const result = await npm(['view', '@playwright/cli', 'version'], place, cache, 20_000);
    if (result.exitCode !== 0) throw npmFailure(result, 'latest');
    return `it offers @playwright/cli ${result.output.trim().split('\n').at(-1)}`;
  };
  const registryCheck = async (): Promise<Check> => {
    const result = await check('registry', 'REGISTRY_UNREACHABLE', () =>
      inScratch(place, registry),
    );
    // Once the CLI is installed, the registry is needed only to change its version.
    return install && result.status === 'fail' ? { ...result, status: 'warn' } : result;
  };
  const prebake = 'Run `agentxin-playwright prebake` as root in the sandbox image.';
  return [
    { name: 'node', status: 'ok', detail: `${process.version} at ${process.execPath}` },
    await check('writable paths', 'DISK_READ_ONLY', writable),
    await check('sockets', 'SANDBOX_UNAVAILABLE', () => inScratch(place, sockets)),
    await registryCheck(),
    ...(install ? await browserChecks({ ...place, install }, check) : []),
    optionalCheck(
      'CJK fonts',
      await cjkFont(),
      'none, so Chinese, Japanese and Korean text shows as boxes in screenshots',
      prebake,
    ),
    optionalCheck(
      'ffmpeg',
      findFfmpeg(layout.browsers),
      'none, so no video can be recorded',
      prebake,
    ),
  ];
}
