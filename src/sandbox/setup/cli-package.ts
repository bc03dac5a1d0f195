import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { Failure } from '../../shared/text/errors';
import { npm, npmFailure } from '../checks/npm';
import { cliFiles } from '../stock/launch/cli-files';
import { prebakedDir } from '../stock/launch/browser-cache';
import { deadlineMs } from '../system/deadlines';
import { entriesOf, readJson, readText, remove, temporaryName, writeAtomic } from '../system/files';
import type { Setup } from './setup';

const PACKAGE_IN_PREFIX = 'lib/node_modules/@playwright/cli';

export interface CliPackage {
  cliVersion: string;
  cliDir: string;
}

export const PREBAKED_TAG = 'prebaked';

export function isTag(spec: string): boolean {
  return !/^\d/.test(spec);
}

export function pointTagAt({ store }: Setup, tag: string, version: string): void {
  writeAtomic(join(store, 'cli', `${tag}.tag`), version);
}

/**
 * A tag such as `latest` is resolved once per sandbox, so the version cannot change
 * mid-conversation.
 */
function installedIn(store: string, spec: string): CliPackage | undefined {
  const cliVersion = isTag(spec) ? readText(join(store, 'cli', `${spec}.tag`)) : spec;
  const prefix = join(store, 'cli', cliVersion ?? '');
  const files = readText(join(prefix, 'complete'))?.split('\n');
  return cliVersion && files?.every((file) => existsSync(join(prefix, file)))
    ? { cliVersion, cliDir: join(prefix, PACKAGE_IN_PREFIX) }
    : undefined;
}

/**
 * Installs into a temporary prefix and renames it, so an interrupted install never looks complete.
 */
async function install(setup: Setup, spec: string): Promise<void> {
  const home = join(setup.store, 'cli');
  setup.step('cli', `Installing @playwright/cli@${spec}`);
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
    const result = await npm(args, setup, join(prefix, 'cache'), deadlineMs('NPM_INSTALL'));
    const cliDir = join(prefix, PACKAGE_IN_PREFIX);
    const version = readJson<{ version: string }>(join(cliDir, 'package.json'))?.version;
    if (result.exitCode !== 0 || !version) throw npmFailure(result, spec);
    remove(join(prefix, 'cache'));
    writeAtomic(
      join(prefix, 'complete'),
      cliFiles(cliDir)
        .map((file) => file.slice(prefix.length))
        .join('\n'),
    );
    if (!installedIn(setup.store, version)) {
      remove(join(home, version));
      renameSync(prefix, join(home, version));
    }
    if (version !== spec) pointTagAt(setup, spec, version);
  } finally {
    remove(prefix);
  }
}

export async function provideCli(setup: Setup, wanted: string): Promise<CliPackage> {
  const taggedVersion = isTag(wanted)
    ? readText(join(setup.store, 'cli', `${wanted}.tag`))
    : undefined;
  const spec = taggedVersion ?? wanted;
  const prebaked = prebakedDir();
  // A prebaked image may have no network, so there `latest` means what was prebaked last.
  const present = (): CliPackage | undefined =>
    installedIn(setup.store, spec) ??
    installedIn(prebaked, spec) ??
    (spec === 'latest' && prebaked !== setup.store
      ? installedIn(prebaked, PREBAKED_TAG)
      : undefined);
  if (!present()) await install(setup, spec);
  const found = present();
  if (!found)
    throw new Failure(
      'INSTALL_FAILED',
      `npm reported success, but @playwright/cli@${spec} is incomplete.`,
    );
  return found;
}
