/** A secret whose value is an `otpauth://` URI stands for its current code. */
import { type TOTP, URI } from 'otpauth';

export function isOtpUri(value: string): boolean {
  return /^\s*otpauth:/i.test(value);
}

/** Undefined unless `value` is a valid TOTP URI. Spaces and dashes in a pasted seed are ignored. */
export function authenticatorFor(value: string): TOTP | undefined {
  // Drop the label: it does not affect the code, and may be empty or have an unescaped %, # or ?.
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
