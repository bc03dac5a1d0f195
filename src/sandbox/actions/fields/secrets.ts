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

/** For typing a code and sending it. */
const MIN_TIME_LEFT_MS = 5_000;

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

/** A site takes each code once, whichever conversation sends it. */
async function nextCode({ deployment, signal }: TabCall, authenticator: TOTP): Promise<string> {
  const file = join(deployment.stateDir, 'codes', digest(authenticator.secret.base32, 6));
  const periodMs = authenticator.period * 1000;
  const step = await withLock(file, async () => {
    const earliest = Math.floor((Date.now() + Math.min(MIN_TIME_LEFT_MS, periodMs / 2)) / periodMs);
    const unused = Math.max(earliest, Math.min((readJson<number>(file) ?? 0) + 1, earliest + 1));
    writePrivateJson(file, unused);
    return unused;
  });
  await sleep(Math.max(0, step * periodMs - Date.now()), undefined, { signal });
  return authenticator.generate({ timestamp: step * periodMs });
}

export async function secretEntry(
  call: TabCall,
  name: string,
  { frame }: PageElement,
): Promise<Entry> {
  const secret = secretNamed(call.settings, name);
  // The inspector acts only in the document in which it found the field, so no other site can slip in.
  assertMayBeTyped(secret, frame.url());
  const authenticator = authenticatorFor(secret.value);
  const value = authenticator ? await nextCode(call, authenticator) : secret.value;
  if (authenticator) call.browser.addSecret(name, value);
  return { value, manner: 'text', isSecret: true };
}
