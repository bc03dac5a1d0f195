import { createHash } from 'node:crypto';

export function digest(value: string | Uint8Array, length = 12): string {
  return createHash('sha256').update(value).digest('hex').slice(0, length);
}
