import { scryptSync } from 'node:crypto';
import { memoize } from 'es-toolkit';

/** The id is stored in the sandbox, so a slow hash protects the passphrase from guessing. */
export const loginKeyIdOf = memoize((passphrase: string): string =>
  scryptSync(passphrase, 'agentxin-playwright key id', 8).toString('hex'),
);
