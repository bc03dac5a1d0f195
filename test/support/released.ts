import { execFile } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { CLI_VERSION, tempDir, type TestSandbox } from './platform';
import { shellWord } from '../../src/shared/text/shell-word';

/** The commit of each release. What it stored must open in every later one. */
const COMMITS = { '0.1.0': '5e1f944', '0.2.0': 'cfdac18' };
export type Release = keyof typeof COMMITS;

const directoryOf = (release: Release) => resolve('.cache', `release-${COMMITS[release]}`);

/** Builds a release from the repository's history, with the packages that it locked, once. */
export async function buildRelease(release: Release) {
  const [commit, directory] = [COMMITS[release], directoryOf(release)];
  if (existsSync(join(directory, 'dist/langchain.mjs'))) return;
  const steps = [
    `git cat-file -e ${commit} || git fetch --unshallow`,
    `mkdir -p ${shellWord(directory)}`,
    `git archive ${commit} | tar -x -C ${shellWord(directory)}`,
    `cd ${shellWord(directory)}`,
    'npm ci --ignore-scripts --prefer-offline --no-audit --no-fund',
    'node scripts/build.mjs',
  ];
  await promisify(execFile)('bash', ['-eo', 'pipefail', '-c', steps.join('\n')]);
}

/** Runs a shell command in the sandbox through that release's own host. */
export async function runReleased(
  release: Release,
  sandbox: TestSandbox,
  conversation: string,
  command: string,
  ...options: string[]
) {
  const argv = [
    `${directoryOf(release)}/dist/cli.js`,
    `--cli-version=${CLI_VERSION}`,
    `--conversation=${conversation}`,
    ...options,
    'run',
    command,
  ];
  const { exitCode, output } = await sandbox.execute(`node ${argv.map(shellWord).join(' ')}`);
  if (exitCode !== 0) throw new Error(`${command}\n${output}`);
  return output;
}

/** The command line of a copy of this release, in whose programs `sed` has run this script. */
export async function editedRelease(sandbox: TestSandbox, script: string) {
  const copy = tempDir();
  for (const name of ['dist', 'assets', 'package.json'])
    cpSync(name, join(copy, name), { recursive: true });
  const programs = ['launcher.cjs', 'daemon.cjs'].map((name) => join(copy, 'dist/sandbox', name));
  await sandbox.execute(`sed -i '${script}' ${programs.join(' ')}`);
  return `NODE_PATH='${resolve('node_modules')}' node ${copy}/dist/cli.js --cli-version=${CLI_VERSION}`;
}
