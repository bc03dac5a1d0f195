import { cpSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { CLI_VERSION, tempDir, type TestSandbox } from './platform';

/**
 * Copies this release, patches its launcher and daemon with a `sed` script, and returns the command
 * that runs the copy.
 */
export async function editedRelease(sandbox: TestSandbox, script: string) {
  const copy = tempDir();
  for (const name of ['dist', 'assets', 'package.json'])
    cpSync(name, join(copy, name), { recursive: true });
  const programs = ['launcher.cjs', 'daemon.cjs'].map((name) => join(copy, 'dist/sandbox', name));
  await sandbox.execute(`sed -i '${script}' ${programs.join(' ')}`);
  return `NODE_PATH='${resolve('node_modules')}' node ${copy}/dist/cli.js --cli-version=${CLI_VERSION}`;
}
