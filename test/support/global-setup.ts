import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, mkdtempSync, readFileSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

export default function setup() {
  const prebaked = resolve(process.env.TEST_PREBAKED ?? '.cache/prebaked');
  if (!existsSync(prebaked))
    throw new Error('Run `npm test`, which builds the package and gets a browser first.');
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'pwt-')));
  // Some tests run as another user, who may not be able to read the checkout.
  chmodSync(root, 0o755);
  cpSync(prebaked, join(root, 'prebaked'), { recursive: true, verbatimSymlinks: true });
  process.env.TEST_ROOT = root;
  process.env.XDG_STATE_HOME = join(root, 'state');

  // Probe once for all tests: `probedSandbox` reuses this workspace's stamp and code cache.
  const version = JSON.parse(readFileSync('package.json', 'utf8')).devDependencies[
    '@playwright/cli'
  ];
  const options = [`--dir=${join(root, 'probed')}`, `--cli-version=${version}`];
  execFileSync(process.execPath, ['dist/cli.js', ...options, 'run', 'playwright-cli --version'], {
    env: {
      ...process.env,
      AGENTXIN_PLAYWRIGHT_PREBAKED: join(root, 'prebaked'),
      TEST_SANDBOX: root,
    },
  });
}
