/** The admin's secrets, which are typed by name and only on their own sites. */

import { Failure } from '../../../shared/text/errors';
import { ruleText, type Secret, type Settings } from '../../../shared/protocol/settings';
import { own, text } from '../../../shared/text/text';
import { destinationOf, matchingRule } from '../../command/origin-policy';
import type { PageElement } from '../targets/element';
import type { Entry } from './field';

function secretNamed({ secrets }: Settings, name: string): Secret {
  const secret = secrets.find((candidate) => candidate.name === name);
  if (secret) return secret;
  const names = own(secrets.map((other) => other.name).join(', ') || 'none');
  throw new Failure('SECRET_REFUSED', text`There is no secret named "${name}". Secrets: ${names}.`);
}

function assertMayBeTyped({ name, origins }: Secret, frameUrl: string): void {
  const destination = destinationOf(frameUrl);
  if (destination && matchingRule(origins, destination)) return;
  const sites = own(origins.map(ruleText).join(', '));
  const where = destination ? new URL(frameUrl).host : text`a page without an origin`;
  throw new Failure(
    'SECRET_REFUSED',
    text`The secret "${own(name)}" may be typed on ${sites} only, and this field is on ${where}.`,
  );
}

export function secretEntry(settings: Settings, name: string, { frame }: PageElement): Entry {
  const secret = secretNamed(settings, name);
  // The inspector acts only in the document in which it found the field, so no other site can slip in.
  assertMayBeTyped(secret, frame.url());
  return { value: secret.value, manner: 'text', isSecret: true };
}
