/** A secret whose value is an `otpauth://` URI stands for its current code. */
import { TOTP, URI } from 'otpauth';

export function isOtpUri(value: string): boolean {
  return /^\s*otpauth:/i.test(value);
}

/** Undefined for any other value. Sites show a seed in groups, and people paste it so. */
export function authenticatorFor(value: string): TOTP | undefined {
  if (!isOtpUri(value)) return undefined;
  try {
    const uri = new URL(value.trim().replaceAll('&amp;', '&'));
    uri.searchParams.set('secret', uri.searchParams.get('secret')?.replace(/[\s-]/g, '') ?? '');
    const authenticator = URI.parse(uri.href);
    return authenticator instanceof TOTP ? authenticator : undefined;
  } catch {
    return undefined;
  }
}
