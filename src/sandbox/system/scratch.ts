import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A private folder for a browser's sockets and its temporary profile. Socket paths are limited to about 100 bytes. */
export function makeScratch(): string {
  return mkdtempSync(join(tmpdir().length > 30 ? '/tmp' : tmpdir(), 'agentxin-pw-'));
}
