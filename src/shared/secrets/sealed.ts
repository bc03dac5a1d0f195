/**
 * Uploads go through the workspace, which is public. So the set-up request is uploaded encrypted,
 * and its single-use key is passed in the command that starts set-up.
 */
import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';

export const SEALED_REQUEST_FILE = 'request.sealed';
export const KEY_VARIABLE = 'AGENTXIN_PW_SETUP_KEY';

const CIPHER = 'aes-256-gcm';
const TAG_BYTES = 16;
/** No key is used twice, so the nonce may be fixed. */
const NONCE = Buffer.alloc(12);

export function seal(
  value: unknown,
  key = randomBytes(32).toString('hex'),
): { sealed: Buffer; key: string } {
  const cipher = createCipheriv(CIPHER, Buffer.from(key, 'hex'), NONCE);
  const encrypted = Buffer.concat([cipher.update(JSON.stringify(value)), cipher.final()]);
  return { sealed: Buffer.concat([cipher.getAuthTag(), encrypted]), key };
}

export function unseal<T>(sealed: Buffer, key: string): T {
  const decipher = createDecipheriv(CIPHER, Buffer.from(key, 'hex'), NONCE);
  decipher.setAuthTag(sealed.subarray(0, TAG_BYTES));
  const json = Buffer.concat([decipher.update(sealed.subarray(TAG_BYTES)), decipher.final()]);
  return JSON.parse(json.toString()) as T;
}
