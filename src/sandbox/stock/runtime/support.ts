/**
 * The prefix of the error that a daemon exits with when a private part of Playwright is missing.
 */
export const UNSUPPORTED_MARK = 'Unsupported Playwright version:';

export function unsupported(reason: string): Error {
  return new Error(`${UNSUPPORTED_MARK} ${reason}`);
}

/** `members` are separated by spaces. */
export function requireMembers(what: string, owner: object | undefined, members: string): void {
  const missing = members.split(' ').find((member) => !owner || !(member in owner));
  if (missing) throw unsupported(`it has no ${what}.${missing}`);
}
