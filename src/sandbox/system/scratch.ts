import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isInside } from '../../shared/protocol/layout';

/** Socket paths are limited to about 100 bytes. */
const MAX_PARENT_CHARS = 30;

/** A private folder outside the workspace, for a browser's sockets and its temporary profile. */
export function makeScratch(workspace: string): string {
  const isUsable = tmpdir().length <= MAX_PARENT_CHARS && !isInside(workspace, tmpdir());
  return mkdtempSync(join(isUsable ? tmpdir() : '/tmp', 'agentxin-pw-'));
}
