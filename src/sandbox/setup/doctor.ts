import { once } from 'node:events';
import { connect, createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { REMEDIES, toFailure, type ErrorCode } from '../../contract/errors';
import { Layout } from '../../contract/layout';
import { isGuarded } from '../../contract/settings';
import type { Check, Install } from '../../contract/setup';
import type { Deployment } from '../session/deployment';
import { findFfmpeg } from '../session/ffmpeg';
import { remove, temporaryName, writeAtomic } from '../system/files';
import { run } from '../system/run';
import { makeScratch } from '../system/scratch';
import { npm, npmFailure } from './npm';
import { probe } from './probe';

async function check(
  name: string,
  code: ErrorCode,
  look: () => Promise<string>,
  severity: Check['status'] = 'fail',
): Promise<Check> {
  try {
    return { name, status: 'ok', detail: await look() };
  } catch (error) {
    const failure = toFailure(error, code);
    return {
      name,
      status: severity,
      detail: `[${failure.code}] ${failure.reason}`,
      remedy: REMEDIES[failure.code],
    };
  }
}

function nicety(name: string, found: string | undefined, without: string, remedy: string): Check {
  return found
    ? { name, status: 'ok', detail: found }
    : { name, status: 'warn', detail: without, remedy };
}

async function inScratch<T>(use: (directory: string) => Promise<T>): Promise<T> {
  const directory = makeScratch();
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

async function browserChecks(deployment: Deployment): Promise<Check[]> {
  const { install, settings } = deployment;
  let fallbackReason: string | undefined;
  const launch = await check('launch', 'LAUNCH_FAILED', async () => {
    fallbackReason = await probe(deployment);
    return `${install.browser ?? 'the remote browser'} opened a page`;
  });
  if (launch.status !== 'ok')
    return [
      launch.detail.includes('LIBRARIES_MISSING') ? { ...launch, name: 'libraries' } : launch,
    ];
  const fastPath = nicety(
    'fast path',
    fallbackReason ? undefined : `@playwright/cli ${install.cliVersion}`,
    fallbackReason ?? '',
    REMEDIES.FAST_PATH_REQUIRED,
  );
  return [
    launch,
    { name: 'libraries', status: 'ok', detail: 'the browser found all that it needs' },
    fallbackReason && isGuarded(settings) ? { ...fastPath, status: 'fail' } : fastPath,
  ];
}

/** Without an install, it checks what it can. */
export async function diagnose(
  place: Omit<Deployment, 'install'>,
  install: Install | undefined,
): Promise<Check[]> {
  const { settings } = place;
  const layout = new Layout(place.workspace);
  const writable = async (): Promise<string> => {
    const directories = [layout.root, settings.skillsDir, tmpdir()];
    for (const file of directories.map((directory) => temporaryName(join(directory, 'doctor')))) {
      writeAtomic(file, 'x');
      remove(file);
    }
    return directories.join(', ');
  };
  const registry = async (cache: string): Promise<string> => {
    const ran = await npm(['view', '@playwright/cli', 'version'], settings, cache, 20_000);
    if (ran.exitCode !== 0) throw npmFailure(ran, 'latest');
    return `it offers @playwright/cli ${ran.output.trim().split('\n').at(-1)}`;
  };
  const prebake = 'Run `agentxin-playwright prebake` as root in the sandbox image.';
  return [
    { name: 'node', status: 'ok', detail: `${process.version} at ${process.execPath}` },
    await check('writable paths', 'DISK_READ_ONLY', writable),
    await check('sockets', 'SANDBOX_UNAVAILABLE', () => inScratch(sockets)),
    // With the CLI installed, only another version would need the registry.
    await check(
      'registry',
      'REGISTRY_UNREACHABLE',
      () => inScratch(registry),
      install ? 'warn' : 'fail',
    ),
    ...(install ? await browserChecks({ ...place, install }) : []),
    nicety(
      'CJK fonts',
      await cjkFont(),
      'none, so Chinese, Japanese and Korean text shows as boxes in screenshots',
      prebake,
    ),
    nicety('ffmpeg', findFfmpeg(layout.browsers), 'none, so no video can be recorded', prebake),
  ];
}
