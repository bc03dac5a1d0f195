/** Queues our own unexpected errors. The next command's journal takes them to the host's log. */

const MAX_QUEUED = 5;

let queued: string[] = [];

/** An exception in the code that we run inside a page. */
export class InPageFault extends Error {}

/** Whether the error is a bug of ours. Playwright reports a page's errors as plain `Error`s. */
export function isOwnFault(error: unknown): boolean {
  return [TypeError, RangeError, ReferenceError, InPageFault].some((kind) => error instanceof kind);
}

/** `during` says what was being done, such as "saving the login". */
export function logFault(during: string, error: unknown): void {
  const description = (error instanceof Error && error.stack) || String(error);
  queued = [...queued, `Unexpected error while ${during}: ${description}`].slice(-MAX_QUEUED);
}

export function takeFaults(): string[] {
  return queued.splice(0);
}
