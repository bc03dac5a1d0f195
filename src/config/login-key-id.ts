import { scryptSync } from 'node:crypto';
import { memoize } from 'es-toolkit';

/** The id is written to the sandbox, so guessing the passphrase from it must be slow. */
export const loginKeyIdOf = memoize((passphrase: string): string =>
  scryptSync(passphrase, 'agentxin-playwright key id', 8).toString('hex'),
);
