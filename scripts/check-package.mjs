// Packs the package, and runs publint and "Are the types wrong?" on the tarball.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const directory = mkdtempSync(join(tmpdir(), 'pack-'));
const run = (program, ...args) => execFileSync(program, args, { stdio: 'inherit' });
try {
  run('npm', 'pack', '--silent', `--pack-destination=${directory}`);
  const tarball = join(directory, readdirSync(directory)[0]);
  run('publint', 'run', tarball, '--strict');
  run('attw', tarball);
} finally {
  rmSync(directory, { recursive: true, force: true });
}
