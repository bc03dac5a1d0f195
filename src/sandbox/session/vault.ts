/** One user's remembered logins. Also encrypts other files that contain them. */
import { randomBytes } from 'node:crypto';
import { statSync } from 'node:fs';
import { pickBy } from 'es-toolkit';
import { LOGIN_VARIABLE } from '../../shared/protocol/caller';
import { digest } from '../../shared/secrets/digest';
import { seal, unseal } from '../../shared/secrets/sealed';
import { readJson, remove, writePrivateJson } from '../system/files';
import { withLock } from '../system/lock';
import { type Place, stateOf } from './deployment';

export const REMEMBERED_MS = 30 * 24 * 60 * 60_000;

export interface Sealed {
  formatVersion: 1;
  salt: string;
  sealed: string;
}

interface VaultFile extends Sealed {
  /** When the writing process received its key. Absent in files from release 0.3.0. */
  keyGivenAt?: number;
}

/** A cookie, an entry of local or session storage, or a database. */
export interface LoginItem {
  /** The `rememberLogins` entry that covers the item. */
  site: string;
  /** Changes when the value changes, but not when only the expiry does. */
  version: string;
  content: unknown;
}

export interface VaultContent {
  items: Record<string, LoginItem>;
  /** When each site was last used. */
  usedAt: Record<string, number>;
}

export class Vault {
  private readonly keyGivenAt = performance.timeOrigin;

  private constructor(
    private readonly file: string,
    private readonly key: string,
  ) {}

  /** Undefined if the call that started this process does not remember logins. */
  static ofCaller(place: Place): Vault | undefined {
    const [, owner, key] = /^(\w+):(\w+)$/.exec(process.env[LOGIN_VARIABLE] ?? '') ?? [];
    return key && place.settings.rememberLogins
      ? new Vault(stateOf(place).vault(owner), key)
      : undefined;
  }

  seal(value: unknown): Sealed {
    const salt = randomBytes(16).toString('hex');
    return {
      formatVersion: 1,
      salt,
      sealed: seal(value, digest(this.key + salt, 64)).sealed.toString('base64'),
    };
  }

  /** Undefined if the value was encrypted with another key. */
  unseal<T>({ salt, sealed }: Sealed): T | undefined {
    try {
      return unseal<T>(Buffer.from(sealed, 'base64'), digest(this.key + salt, 64));
    } catch {
      return undefined;
    }
  }

  get hasOtherKey(): boolean {
    const stored = readJson<Sealed>(this.file);
    return stored !== undefined && !this.unseal(stored);
  }

  /**
   * Whether this process predates a change of `loginKey`, and the file already uses the new key.
   */
  private get hasNewerKey(): boolean {
    const keyGivenAt = readJson<VaultFile>(this.file)?.keyGivenAt ?? 0;
    return keyGivenAt > this.keyGivenAt && this.hasOtherKey;
  }

  /** Leaves out sites that have been unused for longer than `REMEMBERED_MS`. */
  read(): VaultContent {
    const stored = readJson<Sealed>(this.file);
    const isFresh = stored && Date.now() - statSync(this.file).mtimeMs < REMEMBERED_MS;
    const { items = {}, usedAt = {} } = (isFresh && this.unseal<VaultContent>(stored)) || {};
    const isInUse = ({ site }: LoginItem): boolean => Date.now() - usedAt[site] < REMEMBERED_MS;
    return { items: pickBy(items, isInUse) as VaultContent['items'], usedAt };
  }

  /**
   * Edits under a lock, as the user's conversations share the file. A no-op if our key is outdated.
   */
  change(edit: (content: VaultContent) => void): Promise<void> {
    return withLock(this.file, async () => {
      if (this.hasNewerKey) return;
      const content = this.read();
      edit(content);
      const stored: VaultFile = { ...this.seal(content), keyGivenAt: this.keyGivenAt };
      if (Object.keys(content.items).length) writePrivateJson(this.file, stored);
      else remove(this.file);
    });
  }

  get sites(): string[] {
    return sitesOf(Object.values(this.read().items));
  }
}

export function sitesOf(items: LoginItem[]): string[] {
  return [...new Set(items.map(({ site }) => site))].sort();
}
