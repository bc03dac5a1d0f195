// Installs another playwright-core under the pinned CLI, and tests our daemon on it.
// Usage: npm run check:playwright -- [version or tag] [jest's arguments]
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const SPECS = ['playwright-version', 'verbs', 'tabs', 'remote'].map((name) => `/${name}.spec`);
const [wanted = 'latest', ...jestArguments] = process.argv.slice(2);
const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

/** Returns the version that was installed. */
function repack(prebaked) {
  cpSync('.cache/prebaked', prebaked, { recursive: true, verbatimSymlinks: true });
  const cliVersion = manifestIn('.').devDependencies['@playwright/cli'];
  const cliDir = join(prebaked, 'cli', cliVersion, 'lib/node_modules/@playwright/cli');
  const npm = (...args) => execFileSync('npm', args, { cwd: cliDir, stdio: 'inherit' });
  npm('pkg', 'delete', 'devDependencies');
  const packages = [`playwright@${wanted}`, `playwright-core@${wanted}`];
  npm('install', '--save-exact', '--ignore-scripts', '--no-audit', '--no-fund', ...packages);
  return manifestIn(join(cliDir, 'node_modules/playwright-core')).version;
}

function testsPass(prebaked, version) {
  const env = { ...process.env, TEST_PREBAKED: prebaked, TEST_CORE_VERSION: version };
  const args = ['jest', ...(jestArguments.length ? jestArguments : SPECS)];
  return spawnSync('npx', args, { env, stdio: 'inherit' }).status === 0;
}

const prebaked = mkdtempSync(join(tmpdir(), 'repacked-'));
try {
  const version = repack(prebaked);
  const passed = testsPass(prebaked, version);
  console.log(`The tests ${passed ? 'passed' : 'FAILED'} on playwright-core ${version}.`);
  process.exitCode = passed ? 0 : 1;
} catch (error) {
  console.error(`Could not repack the CLI over playwright-core@${wanted}: ${error.message}`);
  console.error('To list the versions, run: npm view playwright-core versions');
  process.exitCode = 1;
} finally {
  rmSync(prebaked, { recursive: true, force: true });
}
