import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readJson } from '../../system/files';

export function stockClient(cliDir: string): string {
  return join(cliDir, 'playwright-cli.js');
}

/** npm nests the dependencies of a global package, and hoists those of a local one. */
export function modulesDir(cliDir: string): string {
  return existsSync(join(cliDir, 'node_modules/playwright-core'))
    ? join(cliDir, 'node_modules')
    : join(cliDir, '../..');
}

export function coreFile(cliDir: string, name: string): string {
  return join(modulesDir(cliDir), 'playwright-core', name);
}

export const HELP_FILE = 'lib/tools/cli-client/help.json';

/** The CLI's files that must exist for a command to run. */
export function cliFiles(cliDir: string): string[] {
  const optional = [HELP_FILE, 'lib/coreBundle.js']
    .map((name) => coreFile(cliDir, name))
    .filter((file) => existsSync(file));
  return [stockClient(cliDir), coreFile(cliDir, 'package.json'), ...optional];
}

export function coreVersion(cliDir: string): string | undefined {
  return readJson<{ version: string }>(coreFile(cliDir, 'package.json'))?.version;
}
