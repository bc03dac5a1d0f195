/** A secret whose value is an `otpauth://` URI stands for its current code. */
import { type TOTP, URI } from 'otpauth';

export function isOtpUri(value: string): boolean {
  return /^\s*otpauth:/i.test(value);
}

/** Undefined for any other value. Sites show a seed in groups, and people paste it so. */
export function authenticatorFor(value: string): TOTP | undefined {
  // The label changes no code, and may be empty or hold a bare %, # or ?. So it is left out.
  const query = /^otpauth:\/\/totp(?:\/.*?)?\?(\w+=.*)$/is.exec(value.trim())?.[1];
  if (!query) return undefined;
  const given = new URLSearchParams(query.replaceAll('&amp;', '&'));
  const parameters = new URLSearchParams();
  for (const [name, content] of given) parameters.set(name, content.replace(/[\s-]/g, ''));
  try {
    return URI.parse(`otpauth://totp/label?${parameters}`) as TOTP;
  } catch {
    return undefined;
  }
}
