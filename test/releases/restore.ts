import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeSandbox, tempDir } from '../support/platform';
import { pathsBelow, stateDirOf } from '../support/state';

const FIXTURES = 'test/fixtures/releases';

export const RELEASES = readdirSync(FIXTURES).map((name) => name.replace('.tar.gz', ''));

/** A sandbox with the files that record.ts took from this release, and each conversation's config. */
export function restoreRelease(release: string, { probed = false } = {}) {
  const stage = tempDir();
  // With today's date, since old logins are pruned.
  const flags = ['--touch', '--no-same-owner', '-C', stage];
  execFileSync('tar', ['-xzf', `${FIXTURES}/${release}.tar.gz`, ...flags]);
  const recorded = JSON.parse(readFileSync(join(stage, 'manifest.json'), 'utf8'));

  const sandbox = makeSandbox({ probed });
  const stateDir = stateDirOf(sandbox);
  for (const file of pathsBelow(stage).filter((path) => /\.(json|sh)$/.test(path))) {
    const relocated = readFileSync(file, 'utf8')
      .replaceAll(recorded.stateDir, stateDir)
      .replaceAll(recorded.workspace, sandbox.workingDirectory);
    writeFileSync(file, relocated);
  }
  // A probed sandbox keeps its own stamp.
  const copy = { recursive: true, verbatimSymlinks: true, force: false };
  cpSync(join(stage, 'workspace'), sandbox.workingDirectory, copy);
  if (existsSync(join(stage, 'state'))) cpSync(join(stage, 'state'), stateDir, copy);
  return { sandbox, conversations: recorded.conversations as Record<string, { config: object }> };
}
