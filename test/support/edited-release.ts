import { cpSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { CLI_VERSION, tempDir, type TestSandbox } from './platform';

/** The command line of a copy of this release, in whose programs `sed` has run this script. */
export async function editedRelease(sandbox: TestSandbox, script: string) {
  const copy = tempDir();
  for (const name of ['dist', 'assets', 'package.json'])
    cpSync(name, join(copy, name), { recursive: true });
  const programs = ['launcher.cjs', 'daemon.cjs'].map((name) => join(copy, 'dist/sandbox', name));
  await sandbox.execute(`sed -i '${script}' ${programs.join(' ')}`);
  return `NODE_PATH='${resolve('node_modules')}' node ${copy}/dist/cli.js --cli-version=${CLI_VERSION}`;
}
