import { maskOf } from '../../shared/secrets/credentials';
import { maskOver, NO_MASK } from '../../shared/secrets/mask';
import type { Deployment } from '../session/deployment';
import { readJson } from '../system/files';

/** The settings of the agents that use this browser. A secret stays masked even after it has been rotated. */
export class KnownSettings {
  private readonly known = new Map<string, Deployment>();
  /** `NO_MASK` while none of them has a secret. */
  currentMask = NO_MASK;

  /** It follows `currentMask`, so it can be kept. */
  readonly mask = maskOver((text, options) => this.currentMask.find(text, options));

  read(file: string): Deployment | undefined {
    if (this.known.has(file)) return this.known.get(file);
    const deployment = readJson<Deployment>(file);
    if (!deployment) return undefined;
    this.known.set(file, deployment);
    this.currentMask = maskOf(...[...this.known.values()].map(({ settings }) => settings));
    return deployment;
  }
}
