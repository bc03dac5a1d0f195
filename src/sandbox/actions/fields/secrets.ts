/** The admin's secrets, which are typed by name and only on their own sites. */

import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { TOTP } from 'otpauth';
import { ruleText, type Secret, type Settings } from '../../../shared/protocol/settings';
import { digest } from '../../../shared/secrets/digest';
import { authenticatorFor } from '../../../shared/secrets/one-time-codes';
import { Failure } from '../../../shared/text/errors';
import { own, text } from '../../../shared/text/text';
import { destinationOf, matchingRule } from '../../command/origin-policy';
import { readJson, writePrivateJson } from '../../system/files';
import { withLock } from '../../system/lock';
import type { TabCall } from '../call';
import type { PageElement } from '../targets/element';
import type { Entry } from './field';

/** A one-time code must stay valid long enough to be typed and sent. */
const MIN_TIME_LEFT_MS = 5_000;

export function secretNamed({ secrets }: Settings, name: string): Secret {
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

/** Records the current time step as used. Undefined if it has been used, or is about to end. */
function takeCurrentStep(file: string, periodMs: number): number | undefined {
  const now = Date.now();
  const step = Math.floor(now / periodMs);
  const timeLeftMs = periodMs - (now % periodMs);
  if (timeLeftMs < Math.min(MIN_TIME_LEFT_MS, periodMs / 2)) return undefined;
  if (readJson<number>(file) === step) return undefined;
  writePrivateJson(file, step);
  return step;
}

/**
 * Waits for an unused one-time code, since a site accepts each code only once across conversations.
 * A cancelled call uses none.
 */
async function nextCode({ deployment, signal }: TabCall, authenticator: TOTP): Promise<string> {
  const file = join(deployment.stateDir, 'codes', digest(authenticator.secret.base32, 6));
  const periodMs = authenticator.period * 1000;
  for (;;) {
    const step = await withLock(file, async () => takeCurrentStep(file, periodMs));
    if (step !== undefined) return authenticator.generate({ timestamp: step * periodMs });
    await sleep(periodMs - (Date.now() % periodMs), undefined, { signal });
  }
}

export async function secretEntry(
  call: TabCall,
  name: string,
  { frame }: PageElement,
): Promise<Entry> {
  const secret = secretNamed(call.settings, name);
  // The inspector types only in the document where it found the field, so a later navigation cannot
  // send the secret to another site.
  assertMayBeTyped(secret, frame.url());
  const authenticator = authenticatorFor(secret.value);
  const value = authenticator ? await nextCode(call, authenticator) : secret.value;
  if (authenticator) call.browser.addSecret(name, value);
  return { value, mode: 'text', isSecret: true };
}
