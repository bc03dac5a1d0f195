/** Our own exceptions. Each goes to the host's log with the next command's journal. */

const MAX_WAITING = 5;

let waiting: string[] = [];

/** An exception in the code that we run inside a page. */
export class InPageFault extends Error {}

/** Only a bug throws these. Playwright reports a page's errors as plain ones. */
export function isOwnFault(error: unknown): boolean {
  return [TypeError, RangeError, ReferenceError, InPageFault].some((kind) => error instanceof kind);
}

/** `during` says what was being done, such as "saving the login". */
export function logFault(during: string, error: unknown): void {
  const description = (error instanceof Error && error.stack) || String(error);
  waiting = [...waiting, `Unexpected error while ${during}: ${description}`].slice(-MAX_WAITING);
}

export function takeFaults(): string[] {
  return waiting.splice(0);
}
