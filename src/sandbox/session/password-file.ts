/** The passwords that were typed into a browser. They are a file, so that masking outlasts a restart. */
import { seal, unseal } from '../../shared/secrets/sealed';
import { readJson, writePrivateJson } from '../system/files';
import type { Session } from './session';
import type { Sealed, Vault } from './vault';

export interface SavedPasswords {
  /** Those that the agent typed, each with the name of its variable in `steps`. */
  variables: [password: string, variable: string][];
  ofPerson: string[];
}

/**
 * Without a vault there is no key that the sandbox lacks, so the key is in the file.
 * That only keeps a `cat` or a `grep` from printing a password.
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
