import { chmodSync, cpSync, existsSync, mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

export default function setup() {
  const prebaked = resolve('.cache/prebaked');
  if (!existsSync(prebaked))
    throw new Error('Run `npm test`, which builds the package and gets a browser first.');
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'pwt-')));
  // Some tests run as another user, who may not be able to read the checkout.
  chmodSync(root, 0o755);
  cpSync(prebaked, join(root, 'prebaked'), { recursive: true, verbatimSymlinks: true });
  process.env.TEST_ROOT = root;
}
