import { redactor, secretsIn } from '../../contract/redact';
import type { Deployment } from '../session/deployment';
import { readJson } from '../system/files';

/** The settings of the agents that use this browser. A secret stays masked even after it has been rotated. */
export class Deployments {
  private readonly known = new Map<string, Deployment>();
  private mask = redactor([]);

  readonly redact = (text: string): string => this.mask(text);

  read(file: string): Deployment | undefined {
    const deployment = this.known.has(file) ? undefined : readJson<Deployment>(file);
    if (deployment) {
      this.known.set(file, deployment);
      this.mask = redactor([...this.known.values()].flatMap(({ settings }) => secretsIn(settings)));
    }
    return this.known.get(file);
  }
}
