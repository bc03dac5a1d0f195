/** The passwords typed into a browser, saved to a file so that masking survives a restart. */
import { seal, unseal } from '../../shared/secrets/sealed';
import { readJson, writePrivateJson } from '../system/files';
import type { Session } from './session';
import type { Sealed, Vault } from './vault';

export interface SavedPasswords {
  /** The passwords that the agent typed, each with its variable name in `steps`. */
  variables: [password: string, variable: string][];
  ofPerson: string[];
}

/**
 * Without a vault there is no key outside the sandbox, so the key is stored in the file. That only
 * stops `cat` or `grep` from printing a password.
 */
interface SealedWithKey {
  key: string;
  sealed: string;
}

export class PasswordFile {
  private readonly path: string;

  constructor(
    session: Session,
    private readonly vault: Vault | undefined,
  ) {
    this.path = session.file('passwords.json');
  }

  read(): SavedPasswords | undefined {
    const stored = readJson<Sealed | SealedWithKey>(this.path);
    if (!stored) return undefined;
    if ('key' in stored) return unseal(Buffer.from(stored.sealed, 'base64'), stored.key);
    return this.vault?.unseal(stored);
  }

  write(passwords: SavedPasswords): void {
    if (this.vault) return writePrivateJson(this.path, this.vault.seal(passwords));
    const { key, sealed } = seal(passwords);
    writePrivateJson(this.path, { key, sealed: sealed.toString('base64') });
  }
}
