import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { diskFailure, Failure } from '../../contract/errors';
import type { Settings } from '../../contract/settings';
import { coreFile, HELP_FILE, stockClient } from '../session/deployment';
import { prebakedDir } from '../session/ffmpeg';
import { entriesOf, programsOnPath, readJson, readText, remove, temporaryName, writeAtomic } from '../session/files';
import { run, type Ran } from '../session/processes';
import type { Job } from './job';
import { networkEnv } from './network-env';

const PACKAGE_IN_PREFIX = 'lib/node_modules/@playwright/cli';

export interface CliPackage {
  cliVersion: string;
  cliDir: string;
}

/** The files whose absence makes a command fail. */
export function cliFiles(cliDir: string): string[] {
  const optional = [HELP_FILE, 'lib/coreBundle.js'].map((name) => coreFile(cliDir, name)).filter((file) => existsSync(file));
  return [stockClient(cliDir), coreFile(cliDir, 'package.json'), ...optional];
}

/** A tag such as `latest` is resolved once in a sandbox, so that a conversation does not change versions midway. */
function installedIn(store: string, spec: string): CliPackage | undefined {
  const cliVersion = /^\d/.test(spec) ? spec : readText(join(store, 'cli', `${spec}.tag`));
  const prefix = join(store, 'cli', cliVersion ?? '');
  const files = readText(join(prefix, 'complete'))?.split('\n');
  return cliVersion && files?.every((file) => existsSync(join(prefix, file)))
    ? { cliVersion, cliDir: join(prefix, PACKAGE_IN_PREFIX) }
    : undefined;
}

export async function npm(args: string[], settings: Settings, cache: string, timeoutMs: number): Promise<Ran> {
  const [program] = programsOnPath('npm');
  if (!program) throw new Failure('NPM_MISSING', 'The sandbox has Node.js but no npm on its PATH.');
  const patience = [
    '--fetch-retries=1',
    '--fetch-retry-mintimeout=500',
    '--fetch-retry-maxtimeout=1000',
    '--fetch-timeout=60000',
  ];
  return run(program, [...args, `--cache=${cache}`, '--no-update-notifier', '--loglevel=error', ...patience], {
    timeoutMs,
    cwd: '/',
    env: networkEnv(settings),
  });
}

export function npmFailure({ exitCode, output }: Ran, spec: string): Failure {
  const lines = output.split('\n').map((line) => line.replace(/^npm (error|ERR!) ?/, '').trim());
  const code = lines.find((line) => line.startsWith('code '))?.slice(5) ?? '';
  const cause = (lines.find((line) => line && !/^(code|syscall|errno|path) /.test(line)) ?? 'it gave no answer').slice(0, 300);
  if (code === 'ETARGET') return new Failure('VERSION_UNKNOWN', `The registry has no version "${spec}" of @playwright/cli.`);
  if (/^(E4\d\d|ENEEDAUTH|EOTP)$/.test(code))
    return new Failure('REGISTRY_REFUSED', `The npm registry refused @playwright/cli (${code}): ${cause}`);
  const unreachable =
    exitCode === null ||
    /^(ECONN|ENOTFOUND|EAI_|ETIME|E\w*UNREACH|E5\d\d|FETCH|ERR_SOCKET|EIDLE|EPROTO|EINVALIDRESPONSE)|CERT|SSL|VERIFY/.test(code);
  if (unreachable) return new Failure('REGISTRY_UNREACHABLE', `Cannot reach the npm registry (${code || 'timeout'}): ${cause}`);
  return diskFailure(output) ?? new Failure('INSTALL_FAILED', `npm could not install @playwright/cli: ${cause}`);
}

/** Installs into a temporary prefix and renames it, so that a killed install leaves nothing that looks whole. */
async function install(job: Job): Promise<void> {
  const spec = job.settings.cliVersion;
  const home = join(job.store, 'cli');
  job.step('cli', `Installing @playwright/cli@${spec}`);
  remove(...entriesOf(home).filter((path) => path.endsWith('.tmp')));
  const prefix = temporaryName(join(home, 'new'));
  mkdirSync(prefix, { recursive: true });
  try {
    const args = [
      'install',
      '--global',
      `--prefix=${prefix}`,
      '--ignore-scripts',
      '--no-audit',
      '--no-fund',
      `@playwright/cli@${spec}`,
    ];
    const ran = await npm(args, job.settings, join(prefix, 'cache'), 600_000);
    const cliDir = join(prefix, PACKAGE_IN_PREFIX);
    const version = readJson<{ version: string }>(join(cliDir, 'package.json'))?.version;
    if (ran.exitCode !== 0 || !version) throw npmFailure(ran, spec);
    remove(join(prefix, 'cache'));
    writeAtomic(
      join(prefix, 'complete'),
      cliFiles(cliDir)
        .map((file) => file.slice(prefix.length))
        .join('\n'),
    );
    if (!installedIn(job.store, version)) {
      remove(join(home, version));
      renameSync(prefix, join(home, version));
    }
    if (version !== spec) writeAtomic(join(home, `${spec}.tag`), version);
  } finally {
    remove(prefix);
  }
}

export async function provideCli(job: Job): Promise<CliPackage> {
  const spec = job.settings.cliVersion;
  const prebaked = prebakedDir();
  // A prebaked image may have no network, so there `latest` means what was prebaked last.
  const present = (): CliPackage | undefined =>
    installedIn(job.store, spec) ??
    installedIn(prebaked, spec) ??
    (spec === 'latest' && prebaked !== job.store ? installedIn(prebaked, 'prebaked') : undefined);
  if (!present()) await install(job);
  const found = present();
  if (!found) throw new Failure('INSTALL_FAILED', `npm reported success, but @playwright/cli@${spec} is incomplete.`);
  return found;
}
