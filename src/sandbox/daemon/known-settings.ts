import { secretsIn } from '../../shared/secrets/credentials';
import { maskFor, maskFromFinder, type NamedSecret, NO_MASK } from '../../shared/secrets/mask';
import { secretsForPassword } from '../../shared/secrets/typed-passwords';
import type { Deployment } from '../session/deployment';
import { readJson } from '../system/files';

const MAX_ADDED = 50;

/**
 * Caches the settings of every agent that has used this browser, and masks all their secrets. A
 * secret therefore stays masked after it is rotated.
 */
export class KnownSettings {
  private readonly known = new Map<string, Deployment>();
  /** One-time codes. */
  private added: NamedSecret[] = [];
  /** Passwords that a person has typed. */
  private passwords: string[] = [];
  /** `NO_MASK` while there are no secrets. */
  currentMask = NO_MASK;

  /** Delegates to `currentMask`, so a stored reference never goes stale. */
  readonly mask = maskFromFinder((text, options) => this.currentMask.find(text, options));

  read(file: string): Deployment | undefined {
    if (this.known.has(file)) return this.known.get(file);
    const deployment = readJson<Deployment>(file);
    if (!deployment) return undefined;
    this.known.set(file, deployment);
    this.renewMask();
    return deployment;
  }

  readonly addSecret = (name: string, value: string): void => {
    this.added = [...this.added.slice(-MAX_ADDED), { name, value }];
    this.renewMask();
  };

  readonly setPasswords = (passwords: string[]): void => {
    this.passwords = [...new Set(passwords)];
    this.renewMask();
  };

  private renewMask(): void {
    this.currentMask = maskFor([
      ...[...this.known.values()].flatMap(({ settings }) => secretsIn(settings)),
      ...this.added,
      ...this.passwords.flatMap(secretsForPassword),
    ]);
  }
}
