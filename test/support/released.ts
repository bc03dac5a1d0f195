import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { CLI_VERSION, type TestSandbox } from './platform';
import { shellWord } from '../../src/contract/shell-word';

/** The commit of release 0.1.0. What it stored must open in every later release. */
const COMMIT = '5e1f944';
const DIRECTORY = resolve('.cache', `release-${COMMIT}`);

/** Builds that release from the repository's history, once. */
export async function buildRelease() {
  if (existsSync(join(DIRECTORY, 'dist/langchain.mjs'))) return;
  const steps = [
    `git cat-file -e ${COMMIT} || git fetch --unshallow`,
    `mkdir -p ${shellWord(DIRECTORY)}`,
    `git archive ${COMMIT} | tar -x -C ${shellWord(DIRECTORY)}`,
    `cd ${shellWord(DIRECTORY)} && node scripts/build.mjs`,
  ];
  await promisify(execFile)('bash', ['-eo', 'pipefail', '-c', steps.join('\n')]);
}

/** Runs a shell command in the sandbox through that release's own host. */
export async function runReleased(
  sandbox: TestSandbox,
  conversation: string,
  command: string,
  ...options: string[]
) {
  const argv = [
    `${DIRECTORY}/dist/cli.js`,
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
