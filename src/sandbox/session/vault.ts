/** One user's remembered logins, and the sealing of whatever else holds them. */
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
  /** When the process that wrote it was given its key. Release 0.3.0 did not write this. */
  keyGivenAt?: number;
}

/** A cookie, an entry of local or session storage, or a database. */
export interface LoginItem {
  /** The entry of `rememberLogins` that covers it. */
  site: string;
  /** Changes with its value, and not with its expiry. */
  version: string;
  content: unknown;
}

export interface VaultContent {
  items: Record<string, LoginItem>;
  /** By site. */
  usedAt: Record<string, number>;
}

export class Vault {
  private readonly keyGivenAt = performance.timeOrigin;

  private constructor(
    private readonly file: string,
    private readonly key: string,
  ) {}

  /** Undefined when the call that started this process remembers nothing. */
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

  /** Undefined for what was sealed with another key. */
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

  /** True for a browser that was opened before `loginKey` changed, once the new key has been used. */
  private get hasNewerKey(): boolean {
    const keyGivenAt = readJson<VaultFile>(this.file)?.keyGivenAt ?? 0;
    return keyGivenAt > this.keyGivenAt && this.hasOtherKey;
  }

  /** Less the sites that have not been used for too long. */
  read(): VaultContent {
    const stored = readJson<Sealed>(this.file);
    const isFresh = stored && Date.now() - statSync(this.file).mtimeMs < REMEMBERED_MS;
    const { items = {}, usedAt = {} } = (isFresh && this.unseal<VaultContent>(stored)) || {};
    const isInUse = ({ site }: LoginItem): boolean => Date.now() - usedAt[site] < REMEMBERED_MS;
    return { items: pickBy(items, isInUse) as VaultContent['items'], usedAt };
  }

  /** Another conversation of the same user may be changing it too. With an outdated key, nothing is changed. */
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
