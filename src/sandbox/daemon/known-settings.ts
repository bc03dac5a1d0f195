import { secretsIn } from '../../shared/secrets/credentials';
import {
  maskFor,
  maskOver,
  MIN_SECRET_LENGTH,
  type NamedSecret,
  NO_MASK,
} from '../../shared/secrets/mask';
import type { Deployment } from '../session/deployment';
import { readJson } from '../system/files';

const MAX_ADDED = 50;

/** The settings of the agents that use this browser. A secret stays masked even after it has been rotated. */
export class KnownSettings {
  private readonly known = new Map<string, Deployment>();
  /** One-time codes, and the passwords that a person has typed. */
  private added: NamedSecret[] = [];
  /** `NO_MASK` while none of them has a secret. */
  currentMask = NO_MASK;

  /** It follows `currentMask`, so it can be kept. */
  readonly mask = maskOver((text, options) => this.currentMask.find(text, options));

  read(file: string): Deployment | undefined {
    if (this.known.has(file)) return this.known.get(file);
    const deployment = readJson<Deployment>(file);
    if (!deployment) return undefined;
    this.known.set(file, deployment);
    this.renewMask();
    return deployment;
  }

  readonly addSecret = (name: string, value: string, replaced?: string): void => {
    if (value.length < MIN_SECRET_LENGTH) return;
    this.added = [
      ...this.added
        .filter((each) => each.value !== value && each.value !== replaced)
        .slice(-MAX_ADDED),
      { name, value },
    ];
    this.renewMask();
  };

  private renewMask(): void {
    this.currentMask = maskFor([
      ...[...this.known.values()].flatMap(({ settings }) => secretsIn(settings)),
      ...this.added,
    ]);
  }
}
