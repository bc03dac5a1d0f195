// Prepares a fresh clone: installs the dependencies and builds. --tests also installs the system
// packages that the tests need; --browser puts the pinned CLI and a Chromium in .cache/.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { installTestPackages } from './system-packages.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const run = (program, ...args) => execFileSync(program, args, { stdio: 'inherit' });

if (process.argv.includes('--tests')) installTestPackages();
if (!existsSync('node_modules/.package-lock.json'))
  run('npm', 'ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund');
run(process.execPath, 'scripts/build.mjs');

if (process.argv.includes('--browser')) {
  const version = JSON.parse(readFileSync('package.json', 'utf8')).devDependencies[
    '@playwright/cli'
  ];
  run(
    process.execPath,
    'dist/cli.js',
    'prebake',
    '--dir=.cache/prebaked',
    `--cli-version=${version}`,
  );
}
